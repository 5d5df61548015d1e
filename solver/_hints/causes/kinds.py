"""The kinds of cause, each with its name for people. docs/causes.md says how each is tested."""

from pisti_fast._base.language import N_

CAUSES = {
    "none_out": N_("A rank counted out"),
    "few_out": N_("A rank that has mostly gone"),
    "live_rank": N_("A rank that is still out"),
    "own_pair": N_("A pair in your hand"),
    "bottom_card": N_("The bottom card"),
    "let_lie": N_("A rank let lie"),
    "riskier_laid": N_("A riskier card laid"),
    "pair_implied": N_("A pair implied"),
    "partner_takes": N_("What your partner can take"),
    "jack_denied": N_("A jack denied"),
    "jack_shown": N_("A jack shown"),
    "match": N_("A match for the top card"),
    "pile_points": N_("The points in the pile"),
    "poor_pile": N_("A poor pile"),
    "bare_table": N_("A bare table"),
    "card_points": N_("A card that scores"),
    "most_cards": N_("The race for most cards"),
    "last_capture": N_("The last capture"),
    "match_score": N_("The match score"),
    "habit": N_("A player's habits"),
    "supposed": N_("What you supposed"),
}
