"""Commands that run a flow."""

from pathlib import Path

import click

from threadsift.cli import options
from threadsift.times import parse_moment
from threadsift.urls import topics_of_one_forum
from threadsift.values import HIGHEST_ID, MEGABYTE

_TOPIC_ID = click.IntRange(1, HIGHEST_ID)


@click.command()
@click.option("--since", metavar="WHEN", help="Look back this far: a date like 2026-01-31, or a span like 30d.")
@options.fetching
def sync(since: str | None, forum: str | None, **given: str | None) -> None:
    """Fetch the topics with new posts since the last run. The first run takes the last 7 days."""
    from threadsift.cli.orchestration import checked_settings, running_flows

    if since is not None:
        parse_moment(since)
    with running_flows(checked_settings(**given), may_be_idle=True):
        from threadsift.flows.sync import sync as flow

        flow(forum, since)


@click.command()
@click.option("--from-id", type=_TOPIC_ID, metavar="ID", help="The lowest topic ID. Default: the oldest.")
@click.option("--to-id", type=_TOPIC_ID, metavar="ID", help="The highest topic ID. Default: the newest.")
@click.option("--probe", is_flag=True, help="Also ask for every ID that no list shows, to find unlisted topics.")
@options.fetching
def backfill(from_id: int | None, to_id: int | None, probe: bool, forum: str | None, **given: str | None) -> None:
    """Copy a range of topic IDs or, with no range, the whole forum. A stopped run resumes."""
    from threadsift.cli.orchestration import checked_settings, running_flows

    if from_id and to_id and from_id > to_id:
        raise click.UsageError(f"The range runs backwards: --from-id {from_id} is above --to-id {to_id}.")
    with running_flows(checked_settings(**given)):
        from threadsift.flows.backfill import backfill as flow

        flow(forum, from_id, to_id, probe)


@click.command(short_help="Find solutions, deletions, moves and edits.")
@click.option("--refetch", type=click.IntRange(0), default=200, metavar="N", help="Topics to refetch. Default: 200.")
@click.option("--deep", is_flag=True, help="Read every post again, 50 a request, and so find every edit.")
@click.option("--confirm-gone", is_flag=True, help="Mark as gone what the forum denies, however much that is.")
@options.fetching
def reconcile(refetch: int, deep: bool, confirm_gone: bool, forum: str | None, **given: str | None) -> None:
    """Find what never bumps a topic: solutions, deletions, moves, new titles and tags, and edits."""
    from threadsift.cli.orchestration import checked_settings, running_flows

    with running_flows(checked_settings(**given)):
        from threadsift.flows.reconcile import reconcile as flow

        flow(forum, refetch, deep, confirm_gone=confirm_gone)


@click.command(short_help="Fetch the topics named, now.")
@click.argument("topics", nargs=-1, required=True, metavar="TOPIC...")
@options.fetching
def fetch(topics: tuple[str, ...], forum: str | None, **given: str | None) -> None:
    """Fetch these topics now, by ID or address, whatever the forum's lists say. An address names its own forum."""
    from threadsift.cli.orchestration import checked_settings, running_flows

    their_forum, topic_ids = topics_of_one_forum(topics)
    with running_flows(checked_settings(**given)):
        from threadsift.flows.fetch import fetch as flow

        flow([*topic_ids], their_forum or forum)


@click.command("import", short_help="Read topics from saved files.")
@click.argument("paths", nargs=-1, required=True, type=click.Path(exists=True, readable=False), metavar="PATH...")
@options.encoding
@options.forum_of_files
@options.rules
@options.expectations
@options.db
def import_files(paths: tuple[str, ...], encoding: str | None, forum: str | None, **given: str | None) -> None:
    """Read topics from saved files or folders: JSON or JSON Lines, plain, compressed or in an archive.

    No request is made.
    """
    from threadsift.cli.orchestration import checked_settings, running_flows
    from threadsift.files.finding import find_dumps, forum_shown_by

    dumps = find_dumps(map(Path, paths), encoding)
    url, size = forum or forum_shown_by(dumps), sum(dump.path.stat().st_size for dump in dumps)
    with running_flows(checked_settings(**given), has_many_posts=size > MEGABYTE):
        from threadsift.flows.import_files import import_files as flow

        flow(list(paths), url, encoding)


@click.command(short_help="Label the stored topics again.")
@click.option("--overrides", type=click.Path(exists=True, dir_okay=False), help="A CSV file of corrected labels.")
@options.encoding
@options.rules
@options.expectations
@options.forum_to_read
@options.db
def relabel(overrides: str | None, encoding: str | None, forum: str | None, **given: str | None) -> None:
    """Label again, from stored data, whatever older rules labelled. No request is made."""
    from threadsift.cli.orchestration import checked_settings, running_flows

    with running_flows(checked_settings(**given), create=False):
        from threadsift.flows.relabel import relabel as flow

        flow(forum, overrides=overrides, encoding=encoding)


COMMANDS = [sync, backfill, reconcile, fetch, import_files, relabel]
