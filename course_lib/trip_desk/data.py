"""The timetable, the fares and the travel policies."""

from typing import TypedDict


class Train(TypedDict):
    train: str
    origin: str
    destination: str
    departs: str
    arrives: str
    fare: int  # euros, in second class


# Latitude and longitude.
CITIES = {
    "Amsterdam": (52.37, 4.9),
    "Berlin": (52.52, 13.41),
    "Paris": (48.86, 2.35),
    "Prague": (50.08, 14.44),
    "Vienna": (48.21, 16.37),
    "Zurich": (47.38, 8.54),
}

TRAINS = {
    number: Train(train=number, origin=a, destination=b, departs=leaves, arrives=ends, fare=fare)
    for number, a, b, leaves, ends, fare in [
        ("T101", "Berlin", "Prague", "07:15", "11:25", 40),
        ("T103", "Berlin", "Prague", "15:15", "19:25", 34),
        ("T104", "Prague", "Berlin", "12:30", "16:40", 38),
        ("T211", "Prague", "Vienna", "12:45", "16:50", 28),
        ("T212", "Vienna", "Prague", "09:10", "13:15", 28),
        ("T321", "Vienna", "Zurich", "07:30", "15:20", 76),
        ("T322", "Zurich", "Vienna", "08:40", "16:30", 72),
        ("T431", "Zurich", "Paris", "09:35", "13:40", 88),
        ("T432", "Paris", "Zurich", "10:20", "14:25", 92),
        ("T541", "Paris", "Amsterdam", "08:25", "11:45", 64),
        ("T542", "Amsterdam", "Paris", "13:10", "16:35", 60),
        ("T651", "Amsterdam", "Berlin", "08:00", "13:50", 54),
        ("T652", "Berlin", "Amsterdam", "10:05", "16:00", 50),
    ]
}

POLICIES = {
    "refunds": "A ticket cancelled 24 hours or more before departure is refunded in full. "
    "After that, half the fare is refunded. Nothing is refunded once the train has left.",
    "luggage": "Each traveller may bring two suitcases and one small bag. "
    "Further luggage costs 10 euros a piece.",
    "bicycles": "A bicycle needs its own ticket, which costs 9 euros. Folding bicycles go free.",
    "pets": "Small pets travel free in a closed carrier. A larger dog pays half the fare "
    "and must wear a lead.",
    "children": "Children under 6 travel free. Children from 6 to 14 pay half the fare.",
    "delays": "After a delay of 60 minutes a quarter of the fare is paid back, "
    "and after 120 minutes, half.",
}


def trains_between(origin: str, destination: str) -> list[Train]:
    """The direct trains, earliest first. Raises ValueError for a city that we do not serve."""
    route = (served(origin), served(destination))
    return [t.copy() for t in TRAINS.values() if (t["origin"], t["destination"]) == route]


def fare_for(train_number: str, travel_class: str = "second") -> int:
    """The fare in euros. First class costs half as much again."""
    if train_number.upper() not in TRAINS:
        raise ValueError(f"There is no train {train_number}.")
    if travel_class not in ("first", "second"):
        raise ValueError(f"There is no {travel_class} class.")
    fare = TRAINS[train_number.upper()]["fare"]
    return fare * 3 // 2 if travel_class == "first" else fare


def served(city: str) -> str:
    """The city's name as the timetable spells it."""
    if city.strip().title() not in CITIES:
        raise ValueError(f"We do not serve {city}. We serve {', '.join(CITIES)}.")
    return city.strip().title()
