/* Who sent SIGINT, which Python's own handler does not pass on. */
#ifndef PISTI_SENDER_H
#define PISTI_SENDER_H
#include <signal.h>

static volatile sig_atomic_t pisti_by_program, pisti_by_terminal;

#ifdef _WIN32
static void pisti_watch(void) {}
#else
#include <unistd.h>
static void (*pisti_pythons_handler)(int);

static void pisti_note_sender(int number, siginfo_t *info, void *context) {
    struct sigaction now;
    sigaction(number, NULL, &now);
    /* prompt_toolkit puts this handler back without the flag, and then `info` is not given. */
    if (now.sa_flags & SA_SIGINFO) {
#ifdef SI_KERNEL
        if (info->si_code == SI_KERNEL) pisti_by_terminal = 1;
        else pisti_by_program = 1;
#else
        if (info->si_pid == getppid()) pisti_by_program = 1;
#endif
    }
    pisti_pythons_handler(number);
}

static void pisti_watch(void) {
    struct sigaction action;
    sigaction(SIGINT, NULL, &action);
    if (action.sa_flags & SA_SIGINFO || action.sa_handler == SIG_IGN || action.sa_handler == SIG_DFL
        || (void *)action.sa_handler == (void *)pisti_note_sender)
        return;
    pisti_pythons_handler = action.sa_handler;
    action.sa_sigaction = pisti_note_sender;
    action.sa_flags |= SA_SIGINFO;
    sigaction(SIGINT, &action, NULL);
}
#endif
#endif
