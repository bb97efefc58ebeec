"""How near a number must be. Practice, homework and `check_answer` all judge by this one rule."""

from id3.engine.measures import TIE
from id3.tutor.questions import Question
from id3.tutor.typed import Typed

TOLERANCE = 0.002  # Keeping three decimals of every line stays within this.


def within(value: float, number: float, error: float = TOLERANCE) -> bool:
    return abs(value - number) <= error + TIE


def around_ratio(gain: float, split: float, error: float = TOLERANCE) -> tuple[float, float]:
    """What an error in both numbers becomes in their ratio, which is then written to three decimals.

    >>> around_ratio(0.3806, 1.4466)
    (0.261, 0.265)
    """
    error = min(error, split / 20)  # A tiny split information must not make every ratio right.
    low, high = (gain - error) / (split + error), (gain + error) / (split - error)
    return min(low, round(low, 3)), max(high, round(high, 3))


def interval(question: Question, error: float) -> tuple[float, float]:
    sheet = question.sheet
    if question.topic == "ratio" and sheet.split > TIE:
        return around_ratio(sheet.gain, sheet.split, error)
    return question.number - error, question.number + error


def is_right(question: Question, typed: Typed, tolerance: float = TOLERANCE) -> bool:
    """Inside the interval, or the exact value to two decimals where no known mistake gives the same two."""
    low, high = interval(question, tolerance)
    if low - TIE <= typed.value <= high + TIE:
        return True
    return typed.is_rounded(question.number, 2) and not any(
        typed.is_rounded(number, 2) for number in question.wrong_numbers
    )


def fits(typed: Typed, number: float) -> bool:
    """Whether some working, right or wrong, that comes to this number could have been written so."""
    return within(typed.value, number, slack(typed))


def slack(typed: Typed) -> float:
    """Writing two decimals may itself move a number by half a hundredth."""
    return TOLERANCE + (0.005 if typed.decimals <= 2 else 0)


def is_close(question: Question, typed: Typed) -> bool:
    """Whether keeping too few decimals, in the answer or on the way to it, could explain a miss."""
    if typed.decimals and typed.shows(question.number):
        return True
    low, high = close_interval(question, typed)
    return low - TIE <= typed.value <= high + TIE


def close_interval(question: Question, typed: Typed) -> tuple[float, float]:
    (low, high), reached = interval(question, 2 * TOLERANCE), question.coarse_numbers
    return min(low, min(reached) - slack(typed)), max(high, max(reached) + slack(typed))


def turning_points(question: Question, decimals: int) -> list[float]:
    """Every number at which one of the rules above may change its mind, for answers with so many decimals."""
    typed, right, digit = Typed(0, decimals), question.number, 10.0**-decimals
    ends = [interval(question, TOLERANCE), close_interval(question, typed)]
    for number in question.wrong_numbers:
        ends.append((number - slack(typed), number + slack(typed)))
    if decimals <= 2:
        ends += [(number - 0.005, number + 0.005) for number in (right, *question.wrong_numbers)]
        ends.append((right - digit / 2, right + digit / 2))
    cut_short = right - digit + TIE
    return [cut_short, *(point for low, high in ends for point in (low - TIE, high + TIE))]
