/* cost PROGRAM WORD…: runs a program and discards its output. Prints its processor time in
 * microseconds and its peak memory in kilobytes. The exit status is 0 if the program's was. */
#include <stdio.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

int main(int count, char **words) {
    if (count < 2)
        return 2;
    if (fork() == 0) {
        if (freopen("/dev/null", "w", stdout))
            execv(words[1], words + 1);
        _exit(2);
    }
    int status = 1;
    struct rusage used;
    if (wait(&status) < 0 || getrusage(RUSAGE_CHILDREN, &used) != 0)
        return 2;
    printf("%.0f %ld\n",
           1e6 * (double)(used.ru_utime.tv_sec + used.ru_stime.tv_sec) +
               (double)(used.ru_utime.tv_usec + used.ru_stime.tv_usec),
           used.ru_maxrss);
    return status != 0;
}
