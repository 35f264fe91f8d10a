from payments import gateway


def refund(db, user, order_id, cents):
    order = db.orders.get(order_id)
    if cents > order.total_cents:
        raise ValueError("more than was paid")
    for _ in range(3):
        try:
            gateway.refund(order.charge_id, cents)
            break
        except TimeoutError:
            continue
    db.orders.update(order.id, refunded_cents=cents)
