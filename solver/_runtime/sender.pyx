"""Tell Ctrl-C at a terminal from a SIGINT that a program sent."""

cdef extern from "solver/_runtime/sender.h":
    int pisti_by_program, pisti_by_terminal
    void pisti_watch()


def watch():
    """Note the sender of each SIGINT, until `signal.signal` is next called."""
    pisti_watch()


def was_terminal():
    """None if no sender was noted."""
    return pisti_by_terminal != 0 if pisti_by_terminal or pisti_by_program else None
