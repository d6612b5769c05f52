/* Preloaded into both bots, to stand in for a disk that takes 4 ms to flush. */
#include <sys/syscall.h>
#include <unistd.h>

int fsync(int fd) { usleep(4000); return syscall(SYS_fsync, fd); }
int fdatasync(int fd) { usleep(4000); return syscall(SYS_fdatasync, fd); }
