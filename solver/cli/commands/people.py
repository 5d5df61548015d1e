"""`pisti people`"""

import click

from pisti_fast._base.language import _
from solver.cli.command import command, option, refuse
from solver.cli.screens.terminal import print_json, tell


@command("pisti people", "pisti people Ayşe", "pisti people Memo --merge Mehmet")
@click.argument("name", required=False, metavar="[NAME]")
@option("--rename", metavar="NAME", help="Give that person another name.")
@option("--merge", metavar="NAME", help="Make that person one with this other, under this name.")
@option("--forget", is_flag=True, help="Delete all that is kept of that person.")
def people(
    name: str | None, as_json: bool, rename: str | None, merge: str | None, forget: bool
) -> None:
    """See what is known of the people you play with, and the standings.

    Name them with pisti table --names. What is learnt of a person then follows the name from match
    to match, in any seat. It is kept in pisti's folder, and in no match or review.
    """
    # pisti --help imports every command.
    from solver._dialogues.saving import PeopleSaver
    from solver._people.changes import forgetting, merging, renaming
    from solver._people.profiles import profile_of, standing_json
    from solver.cli.store import own_store

    saver, changes = PeopleSaver(own_store()), (rename is not None) + (merge is not None) + forget
    if changes > (name is not None):
        refuse(_("Give a name, and then one of --rename, --merge and --forget."))
    if name is not None and forget:
        saver.save_or_refuse(forgetting(name))
        tell(_("{name} is forgotten.").format(name=name))
        name = None
    elif name is not None and (new := merge if rename is None else rename) is not None:
        saver.save_or_refuse(merging(name, new) if rename is None else renaming(name, new))
        name = new
    known = saver.content
    profiles = [profile_of(known, each) for each in ([name] if name is not None else known.names)]
    standings = known.standings if name is None else []
    if as_json:
        listed = [profile.to_json() for profile in profiles]
        print_json({"people": listed, "standings": [*map(standing_json, known.standings)]})
    else:
        from solver.cli.screens.player_progress import show_people

        show_people(standings, profiles)
