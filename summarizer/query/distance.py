"""How far one spelling is from another."""


def edits(one: str, other: str, most: int) -> int:
    """Characters added, dropped, changed or swapped (Damerau's distance); past `most`, any larger number."""
    if abs(len(one) - len(other)) > most or len(set(one) - set(other)) > most:
        return most + 1
    before: list[int] = []
    row = list(range(len(other) + 1))
    for i, char in enumerate(one):
        earlier, before, row = before, row, [i + 1]
        for j, against in enumerate(other):
            row.append(min(before[j] + (char != against), before[j + 1] + 1, row[j] + 1))
            if i and j and char == other[j - 1] and against == one[i - 1]:
                row[-1] = min(row[-1], earlier[j - 1] + 1)
    return row[-1]
