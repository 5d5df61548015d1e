# What our later choices would gain if we knew that a seat holds a rank, or that it lacks it.
#
# With these, one walk of an ending also gives the best card under each of those what-ifs. All
# figures are merits, weighted by the worlds' chances.

cdef enum:
    ANY_RANK = 13  # in place of a rank: every world counts
    COLUMNS = 16   # the ranks and that, rounded up to a vector

cdef struct Gains:  # of one card over another, in the worlds in which a chair holds a rank
    float holds[3][COLUMNS]

cdef struct Regrets:
    float holds[3][COLUMNS]
    float lacks[3][COLUMNS]

cdef struct Ranks:  # by chair: one bit for each rank that it held at first, and for ANY_RANK
    unsigned short of_chair[3]


cdef inline void add_gain(Gains* gains, Ranks ranks, float gain) noexcept nogil:
    cdef int[COLUMNS] bits = [1, 2, 4, 8, 16, 32, 64, 128, 256, 512, 1024, 2048, 4096, 8192, 0, 0]
    cdef int chair, rank, held
    for chair in range(3):
        held = ranks.of_chair[chair]
        for rank in range(COLUMNS):
            gains.holds[chair][rank] += gain if held & bits[rank] else <float>0


cdef inline void add_regrets(Regrets* regrets, const Regrets* more) noexcept nogil:
    cdef int chair, rank
    for chair in range(3):
        for rank in range(COLUMNS):
            regrets.holds[chair][rank] += more.holds[chair][rank]
            regrets.lacks[chair][rank] += more.lacks[chair][rank]


cdef inline Regrets regrets_of_choice(
    const Regrets* first, const Regrets* second, const Gains* gains, bint takes_second
) noexcept nogil:
    """Between two cards, given the regrets after each, and the second's gains over the first."""
    cdef float total = gains.holds[0][<int>ANY_RANK], taken = takes_second, gain
    cdef Regrets regrets
    cdef int chair, rank
    for chair in range(3):
        for rank in range(COLUMNS):
            gain = gains.holds[chair][rank]
            regrets.holds[chair][rank] = max(
                first.holds[chair][rank], second.holds[chair][rank] + gain) - taken * gain
            gain = total - gain
            regrets.lacks[chair][rank] = max(
                first.lacks[chair][rank], second.lacks[chair][rank] + gain) - taken * gain
    return regrets
