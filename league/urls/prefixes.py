# Every view under these is behind `admits`.
LEAGUE = "l/<slug:league_id>/"
SERIES = LEAGUE + "series/<int:series_id>/"
