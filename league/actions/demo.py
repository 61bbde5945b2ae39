from django.db import transaction
from django.utils import timezone

from league.actions.evenings import add_evenings
from league.actions.journal import Author, Journal, action
from league.actions.leagues import create_league
from league.actions.simulation import simulate_evenings
from league.models import League, Role


@transaction.atomic
def create_demo_league(*, name: str = "Demo", rounds: int, players: int, seed: int) -> League:
    league = create_league(name=name)
    _add_simulated_evenings(Author(league), rounds=rounds, players=players, seed=seed)
    return league


@action(undo_role=Role.KEEPER)
def _add_simulated_evenings(journal: Journal, *, rounds: int, players: int, seed: int) -> str:
    evenings = simulate_evenings(
        rounds=rounds,
        players=players,
        seed=seed,
        profile=journal.league.profiles.earliest("pk"),
        last_day=timezone.localdate(),
    )
    add_evenings(journal, evenings)
    return f"{rounds:,} simulated rounds were added."
