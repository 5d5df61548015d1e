"""Information-set Monte Carlo tree search (ISMCTS; Cowling, Powley and Whitehouse, 2012).

The files are its steps. `expert.pyx` is the loop that takes them in turn.

    inputs.py            what a search is told, beside its view
    choices.pxd          which cards are searched
    determinization.pyx  draw worlds: places for the cards that the seat has not seen
    inference.pyx        weight each world by how well it explains the others' plays
    tree.pxd             choose our own later cards, in the last sixteen plays
    rollouts.pxd         play on from there, and value the end
    match_equity.pxd     turn a round's end into the chance of the match
    statistics.pyx       from weighted outcomes to each card's value and interval
    stopping.pxd         drop the cards that are clearly behind, and say when the best is known

A search ends in `Expert.search`: there, or at its limit of iterations or time, or at a stop flag.
`searcher.pyx` keeps any search's effort and results, and `parallel.py` runs one on several threads.
`belief_state.pyx` and `holdings.pxd` use the same worlds to say who holds what. `baselines/` has
two simpler searches to compare with. docs/architecture.md defines the words.
"""

from solver._runtime.code_path import prefer_fast_builds

prefer_fast_builds(__path__)
