"""The seccomp filters: what a first-year program and the interpreter under it can need."""

import errno
import fcntl
import tempfile
import termios
from typing import Any

_ALLOWED = """
read write readv writev pread64 pwrite64 open openat close close_range lseek dup dup2 dup3 pipe
pipe2 stat fstat lstat newfstatat statx statfs fstatfs access faccessat faccessat2 readlink
readlinkat getdents getdents64 getcwd chdir fchdir mkdir mkdirat rmdir unlink unlinkat rename
renameat renameat2 ftruncate fsync fdatasync umask sendfile fadvise64 mmap munmap mremap mprotect
madvise brk membarrier futex set_robust_list set_tid_address rseq sched_yield sched_getaffinity
getcpu rt_sigaction rt_sigprocmask rt_sigreturn rt_sigsuspend rt_sigtimedwait sigaltstack
restart_syscall alarm setitimer getitimer pause nanosleep clock_nanosleep clock_gettime
clock_getres gettimeofday time times getrusage poll ppoll select pselect6 epoll_create1 epoll_ctl
epoll_wait epoll_pwait eventfd2 getpid getppid gettid getuid geteuid getgid getegid getgroups
getpgrp getrandom getrlimit uname sysinfo exit exit_group recvmsg recvfrom sendto getsockname
"""
# The server needs these for itself. Each run then gives them up.
_SERVER_ONLY = ("fork", "vfork", "kill", "wait4", "setrlimit")
_PR_SET_SECCOMP = 22
_CLONE_THREAD = 0x10000
_TCGETS2 = 0x802C542A
_IOCTLS = ("TCGETS", "TCSETS", "TCSETSW", "TCSETSF", "TCFLSH", "TIOCGWINSZ", "FIONREAD", "FIONBIO")
# Not F_SETOWN, which would send signals to any process.
_FCNTLS = ("F_GETFD", "F_SETFD", "F_GETFL", "F_SETFL", "F_DUPFD", "F_DUPFD_CLOEXEC")


def filters() -> tuple[bytes, bytes] | None:
    """One filter for the server and one more for each run, or None without libseccomp."""
    try:
        import pyseccomp as seccomp
    except (ImportError, RuntimeError, OSError):
        return None
    refuse = seccomp.ERRNO(errno.EPERM)
    server = seccomp.SyscallFilter(refuse)
    for name in (*_ALLOWED.split(), *_SERVER_ONLY, "clone"):
        _add(server, seccomp.ALLOW, name)
    _add(server, seccomp.ERRNO(errno.ENOSYS), "clone3")  # libc then uses clone, which can be read
    only = [
        ("prlimit64", 0, 0),
        ("prctl", 0, _PR_SET_SECCOMP),
        *(("ioctl", 1, getattr(termios, name)) for name in (*_IOCTLS, "FIOCLEX", "FIONCLEX")),
        ("ioctl", 1, _TCGETS2),
        *(("fcntl", 1, getattr(fcntl, name)) for name in _FCNTLS),
    ]
    for name, position, value in only:
        _add(server, seccomp.ALLOW, name, seccomp.Arg(position, seccomp.EQ, value))
    run = seccomp.SyscallFilter(seccomp.ALLOW)
    for name in _SERVER_ONLY:
        _add(run, refuse, name)
    _add(run, refuse, "clone", seccomp.Arg(0, seccomp.MASKED_EQ, _CLONE_THREAD, 0))
    _add(run, refuse, "prlimit64", seccomp.Arg(2, seccomp.NE, 0))
    return _compiled(server), _compiled(run)


def _add(syscall_filter: Any, action: int, name: str, *conditions: Any) -> None:
    import pyseccomp as seccomp

    # An older libseccomp does not know the newer calls.
    if seccomp.resolve_syscall(seccomp.Arch.NATIVE, name) != -1:
        syscall_filter.add_rule(action, name, *conditions)


def _compiled(syscall_filter: Any) -> bytes:
    with tempfile.TemporaryFile() as stream:
        syscall_filter.export_bpf(stream)
        stream.seek(0)
        return stream.read()
