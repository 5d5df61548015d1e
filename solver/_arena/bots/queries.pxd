from cpython.ref cimport PyObject

from solver._players.player cimport Turn
from solver._policy.network cimport Weights

# What a bot's view points to. Bots never read it: they put queries to `answer`.
cdef struct BotTurn:
    Turn* turn
    int target
    PyObject* weights   # a Weights, which the owner keeps alive
    bint has_scores     # each of the last two is worked out when it is first asked for
    bint has_beliefs
    int scores[4]       # the policy's, in 256ths of a point, lowest card first
    int beliefs[3][13]  # the chance of holding a rank, in millionths, by chair from the next


cdef class BotViewState:
    cdef BotTurn bot
    cdef Turn turn
    cdef Weights weights


cdef BotViewState copy_turn(const Turn* turn, int target, Weights weights)


cdef inline void begin_turn(BotTurn* bot, Turn* turn, int target, Weights weights) noexcept nogil:
    bot.turn, bot.target, bot.weights = turn, target, <PyObject*>weights
    bot.has_scores = bot.has_beliefs = False
