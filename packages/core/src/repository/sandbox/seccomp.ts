// No namespace holds the kernel's keyrings, which keep Kerberos tickets, or vsock, by which a virtual machine such as
// WSL's reaches its host. A filter of system calls closes them, and io_uring, which could open a socket past it.

/** `arch` is the kernel's AUDIT_ARCH; `keys` are add_key, request_key and keyctl. */
const PROCESSORS: Record<string, { arch: number; socket: number; keys: number[] }> = {
  x64: { arch: 0xc000003e, socket: 41, keys: [248, 249, 250] },
  arm64: { arch: 0xc00000b7, socket: 198, keys: [217, 218, 219] },
};
const IO_URING_SETUP = 425;
const FIRST_X32_CALL = 0x40000000;
const AF_VSOCK = 40;

const [LOAD, IF_EQUAL, IF_AT_LEAST, RETURN] = [0x20, 0x15, 0x35, 0x06];
/** Offsets in `seccomp_data`. */
const [CALL, ARCH, FIRST_ARGUMENT] = [0, 4, 16];
const [ALLOW, ENOSYS] = [0x7fff0000, 0x00050026];

type Instruction = [code: number, operand: number, skipIfTrue?: number, skipIfFalse?: number];

const refuse = (test: number, value: number): Instruction[] => [
  [test, value, 0, 1],
  [RETURN, ENOSYS],
];

/** A classic BPF program, as seccomp(2) describes it. */
export function closedCalls(processor: string): Buffer | undefined {
  const known = PROCESSORS[processor];
  if (!known) return undefined;
  const program: Instruction[] = [
    // A 32-bit program numbers its calls differently.
    [LOAD, ARCH],
    [IF_EQUAL, known.arch, 1, 0],
    [RETURN, ENOSYS],
    [LOAD, CALL],
    ...refuse(IF_AT_LEAST, FIRST_X32_CALL),
    ...[...known.keys, IO_URING_SETUP].flatMap((call) => refuse(IF_EQUAL, call)),
    [IF_EQUAL, known.socket, 0, 3],
    [LOAD, FIRST_ARGUMENT],
    ...refuse(IF_EQUAL, AF_VSOCK),
    [RETURN, ALLOW],
  ];
  const bytes = Buffer.alloc(program.length * 8);
  for (const [at, [code, operand, ifTrue = 0, ifFalse = 0]] of program.entries()) {
    bytes.writeUInt16LE(code, at * 8);
    bytes.set([ifTrue, ifFalse], at * 8 + 2);
    bytes.writeUInt32LE(operand, at * 8 + 4);
  }
  return bytes;
}
