"""Verdicts and notes: giving them, and following those that others give."""

from contextlib import suppress
from dataclasses import dataclass
from typing import Annotated

from fastapi import APIRouter, Body, HTTPException, Query, Request, Response
from fastapi.encoders import jsonable_encoder
from fastapi.responses import JSONResponse
from pydantic import BaseModel, ConfigDict, Field

from lanewise.report.wording import Unmatched, unmatched
from lanewise.store import Store, opened
from lanewise.store import verdicts as log
from lanewise.web.run import NO_SUCH_EVENT, ThisRun, WritableRun, author

router = APIRouter()
#: Generous limits on a note, a name, and the events that one request judges.
LONGEST_NOTE, LONGEST_NAME, MOST_JUDGED = 4000, 100, 5000


class Judgement(BaseModel):
    """A field that is left out stays as it is. With neither, the events are only acknowledged."""

    model_config = ConfigDict(extra="forbid")
    event_ids: list[str] = Field(min_length=1, max_length=MOST_JUDGED)
    verdict: log.Verdict | None = None
    note: str = Field("", max_length=LONGEST_NOTE)
    by: str = Field("", max_length=LONGEST_NAME, description="Who gives it.")
    revision: str = Field(
        "", max_length=64, description="A unique name for this change. Sent again, it changes nothing."
    )
    replaces: dict[str, str] = Field(
        {}, description="By event id, the `verdict_revision` or `note_revision` that the sender last saw."
    )


@dataclass
class Changes:
    events: list[log.Judged]
    last_change: int


@dataclass
class Stale:
    detail: str
    events: list[log.Judged]


@router.post("/verdicts", status_code=204, responses={409: {"model": Stale}})
def judge(run: WritableRun, request: Request, judgement: Judgement) -> Response:
    """Confirm, dismiss, reopen (null), annotate or acknowledge events. 409, with what stands, if one is stale."""
    with opened(run.folder) as store:
        stale = _apply(store, judgement, author(request, judgement.by))
    run.exporter.soon()
    return JSONResponse(jsonable_encoder(stale), 409) if stale else Response(status_code=204)


@router.post("/verdicts/batch", status_code=204)
def judge_in_turn(
    run: WritableRun, request: Request, judgements: Annotated[list[Judgement], Body(max_length=MOST_JUDGED)]
) -> None:
    """Several, in order, from a page that is closing. Those that are stale or find no event are left out."""
    for judgement in judgements:
        with suppress(HTTPException), opened(run.folder) as store:
            _apply(store, judgement, author(request, judgement.by))
    run.exporter.soon()


@router.get("/verdicts")
def changes(run: ThisRun, after: Annotated[int, Query(ge=0, lt=2**63)] = 0) -> Changes:
    """The events whose verdict or note has changed since that `last_change`."""
    with opened(run.folder) as store:
        last_change = log.last_change(store)
        return Changes(log.judged_since(store, after), last_change)


@router.get("/verdicts/unmatched")
def unmatched_verdicts(run: ThisRun) -> list[Unmatched]:
    """The verdicts and notes that found no event when the rules were run again."""
    with opened(run.folder) as store:
        return unmatched(store)


def _apply(store: Store, judgement: Judgement, by: str) -> Stale | None:
    """To all of its events, or to none."""
    store.execute("BEGIN IMMEDIATE")  # so that nothing changes between the check and the write
    fields = judgement.model_fields_set & {"verdict", "note"}
    ids = list(dict.fromkeys(judgement.event_ids))
    if not all(store.execute("SELECT 1 FROM events WHERE event_id = ?", (each,)).fetchone() for each in ids):
        raise HTTPException(404, NO_SUCH_EVENT)
    if judgement.revision:
        ids = [each for each in ids if not log.has_revision(store, each, judgement.revision)]
    stale = [
        now
        for now in (log.judged(store, each) for each in ids if each in judgement.replaces)
        if any(getattr(now, f"{field}_revision") != judgement.replaces[now.event_id] for field in fields)
    ]
    if stale:
        return Stale(_what_stands(store, stale[0], fields), stale)
    for event_id in ids:
        if "verdict" in fields:
            log.put_verdict(store, event_id, judgement.verdict, by, judgement.revision)
        if "note" in fields:
            log.put_note(store, event_id, judgement.note.strip(), by, judgement.revision)
        log.acknowledge(store, event_id, by)
    return None


def _what_stands(store: Store, now: log.Judged, fields: set[str]) -> str:
    last = next(
        (change for change in log.verdict_history(store, now.event_id) if change.field in fields), None
    )
    if not last:
        return "the event was replaced in the meantime"
    did = f"wrote the note “{last.value}”" if last.field == "note" else f"{last.value or 'reopened'} it"
    return f"in the meantime, {last.given_by or 'someone'} {did}"
