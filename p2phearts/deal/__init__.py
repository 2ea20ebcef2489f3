"""The steps of one deal. It knows seats, not peers. protocol/deal.md describes each step."""
