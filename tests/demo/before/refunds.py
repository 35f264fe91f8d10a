from payments import gateway


def refund(db, user, order_id):
    order = db.orders.get(order_id)
    if order.owner_id != user.id:
        raise PermissionError("not your order")
    gateway.refund(order.charge_id, order.total_cents, idempotency_key=f"refund-{order.id}")
    db.orders.update(order.id, refunded_cents=order.total_cents)
