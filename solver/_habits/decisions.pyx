"""Replaying a record, to see what each seat could have played instead."""

from pisti_fast._core.bitboard cimport NO_CARD, NO_RANK, CardSet, bit, card_points, count, rank_of
from pisti_fast._core.handles cimport RecordState
from pisti_fast._core.rules cimport CENTRE, NO_SEAT, hand_size_at, seat_at, side_at
from pisti_fast._core.states cimport Record, played_at
from pisti_fast._core.table cimport Table
from solver._policy.cues cimport Cues
from solver._policy.lanes cimport LANES, Lanes, hand_row, load_before_trail, observe_all, set_hidden
from solver._policy.network cimport Weights
from solver._policy.player_types cimport CUES, Cue, TypeInputs, strangers
from solver._policy.rollout cimport read_cues
from solver._worlds.kinds cimport kind_of


cdef inline int pile_before(const Record* record, int ply) noexcept nogil:
    cdef int size = 0
    while size < CENTRE + ply and not (record.took >> (CENTRE + ply - size - 1)) & 1:
        size += 1
    return size


cdef void load_earlier(Lanes* lanes, const Record* record, int ply, CardSet hidden) noexcept nogil:
    """Set the lanes to the table before an earlier play. No cue reads the points won."""
    cdef Record then = record[0]
    cdef Table* table = &then.table
    cdef int later, place, lane
    for later in range(ply, record.table.ply):
        if played_at(record, later) != NO_CARD:
            then.seen ^= bit(played_at(record, later))
        if (record.took >> (CENTRE + later)) & 1:
            table.cards[side_at(&record.rules, later)] -= pile_before(record, later) + 1
    table.ply, table.pile, table.pile_points = ply, pile_before(record, ply), 0
    table.top = rank_of(played_at(record, ply - 1)) & NO_RANK if table.pile else NO_RANK
    for place in range(CENTRE + ply - table.pile, CENTRE + ply):
        if record.laid[place] != NO_CARD:
            table.pile_points += card_points(record.laid[place])
    if table.pile == CENTRE + ply:
        table.first_taker = NO_SEAT
    then.before_trail = then.table
    load_before_trail(lanes, &then)
    for lane in range(LANES):
        set_hidden(lanes, lane, hidden)


cdef bint load_hand(Lanes* lanes, const Record* record) noexcept nogil:
    """Give the seat to move the cards that it went on to play, if there was a choice to be seen."""
    cdef int size = hand_size_at(&lanes.rules, lanes.ply), slot, lane, ply, kinds = 0
    for slot in range(size):
        ply = lanes.ply + slot * lanes.rules.players
        if ply >= record.table.ply or played_at(record, ply) == NO_CARD:
            return False
        kinds |= 1 << kind_of(played_at(record, ply))
        for lane in range(LANES):
            lanes.cards[hand_row(lanes) + slot][lane] = played_at(record, ply)
    return count(kinds) > 1 and (lanes.top[0] != NO_RANK or lanes.pile[0] == 0)


cdef void note_decision(Weights weights, const Lanes* lanes, Decision* decision) noexcept nogil:
    cdef TypeInputs type_inputs = strangers(&weights.types)
    cdef int row = hand_row(lanes), played = lanes.cards[row][0], slot, cue, card
    cdef Cues cues
    read_cues(&weights.c, lanes, &type_inputs, &cues)
    decision.size = hand_size_at(&lanes.rules, lanes.ply)
    decision.alike = decision.akin = 0
    for slot in range(decision.size):
        card = lanes.cards[row + slot][0]
        decision.alike |= (kind_of(card) == kind_of(played)) << slot
        decision.akin |= (manner_of(card, lanes.top[0]) == manner_of(played, lanes.top[0])) << slot
        for cue in range(CUES):
            decision.cues[slot][cue] = cues.by_slot[slot][cue][0]


cdef void find_decisions(
    Weights weights, const Record* record, CardSet hidden, int seat, Decisions* by_chair
) noexcept nogil:
    cdef int players = record.rules.players, ply, mover, chair
    cdef bint in_step = False
    cdef Decision* decision
    cdef Lanes lanes
    for chair in range(players - 1):
        by_chair[chair].count = 0
    for ply in range(record.first_ply, record.table.ply):
        if played_at(record, ply) == NO_CARD:
            in_step = False
            continue
        if not in_step:
            load_earlier(&lanes, record, ply, hidden)
            in_step = True
        mover = seat_at(&record.rules, ply)
        if mover != seat and load_hand(&lanes, record):
            chair = (mover - seat + players) % players - 1
            decision = &by_chair[chair].each[by_chair[chair].count]
            by_chair[chair].count += 1
            note_decision(weights, &lanes, decision)
            decision.blur = blur_for(&lanes, mover, record, hidden)
        observe_all(&lanes, played_at(record, ply))


cdef dict named(const float* cues):
    return {
        "plain": min(1, cues[<int>Cue.COPIES] + cues[<int>Cue.DEAD]),  # laid, and no jack
        "match": cues[<int>Cue.MATCH],
        "jack_takes": cues[<int>Cue.JACK_TAKES],
        "jack_points": cues[<int>Cue.JACK_POINTS],
        "copies": cues[<int>Cue.COPIES],
        "points": cues[<int>Cue.CARD_POINTS],
        "twin": cues[<int>Cue.TWIN],
        "echo": cues[<int>Cue.ECHO],
        "order": cues[<int>Cue.ORDER],
    }


def decisions_in(Weights weights not None, RecordState record not None, CardSet hidden, int seat):
    """For each other chair, some cues of each card in each choice; the one played first."""
    cdef Decisions[3] by_chair
    cdef Decision* decision
    cdef int chair, at
    if not 1 <= seat <= record.c.rules.players:
        raise ValueError("no such seat")
    find_decisions(weights, &record.c, hidden, seat - 1, by_chair)
    found = [[] for _ in range(record.c.rules.players - 1)]
    for chair in range(len(found)):
        for at in range(by_chair[chair].count):
            decision = &by_chair[chair].each[at]
            found[chair].append([named(decision.cues[slot]) for slot in range(decision.size)])
    return found
