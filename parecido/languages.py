"""The closed word classes of each language. Words are written without accents."""

import re
from dataclasses import dataclass


@dataclass(frozen=True)
class Language:
    stemmer: str
    function_words: frozenset[str]
    negations: frozenset[str]
    agent_markers: frozenset[str]
    calendar_and_ordinals: frozenset[str]
    conjunction: str
    numbers: dict[str, int]

    def join_numbers(self, words: list[str]) -> list[str]:
        """Write a number of several words, such as "vinte e cinco" or "2 mil", as one in digits."""
        joined: list[str] = []
        total = part = 0
        start = -1
        for word in words:
            value = int(word) if word.isdecimal() and len(word) < 4 else self.numbers.get(word, 0)
            gap = joined[start + 1 :] if start >= 0 else None
            spelled = not word.isdecimal()
            rest = part or total
            if gap == [] and spelled and value >= 100 and 0 < part < value:
                total, part = (total + part * value, 0) if value >= 1000 else (total, part * value)
            elif (
                gap in ([], [self.conjunction])
                and value
                and rest >= 20
                and rest % 10 ** len(str(value)) == 0
                and (spelled or total)
            ):
                part += value
            else:
                if value:
                    total, part, start = (value, 0, len(joined)) if value >= 1000 else (0, value, len(joined))
                joined.append(word)
                continue
            joined[start:] = [str(total + part)]
        return joined

    def number_value(self, word: str) -> str | None:
        """One spelling per number: "dois" is 2, "1.000" is 1000, and "3,5" is 3.5."""
        if word[0].isdecimal():
            return re.sub(r"(?<=\d)(?<!^0)[.,](?=\d{3}(?!\d))", "", word).replace(",", ".")
        return str(self.numbers[word]) if word in self.numbers and word not in self.function_words else None


def _numbered(*series: tuple[str, int, int]) -> dict[str, int]:
    return {
        word: first + step * place
        for names, first, step in series
        for place, forms in enumerate(names.split())
        for word in forms.split("/")
    }


def _listed(words: str) -> frozenset[str]:
    return frozenset(words.split())


LANGUAGES = {
    "pt": Language(
        stemmer="portuguese",
        function_words=_listed(
            """o a os as um uma uns umas de do da dos das dum duma em no na nos nas num numa ao aos por pelo pela
            pelos pelas para pra pro com e ou mas que se como porque pois ja tambem me te lhe lhes lo la los las eu tu
            ele ela eles elas voce voces meu minha meus minhas teu tua seu sua seus suas dele dela deles delas este
            esta estes estas esse essa esses essas isto isso aquele aquela neste nesta nesse nessa deste desta desse
            dessa ser sao era eram foi foram sendo sido sera serao estar estao estava estavam estou ter tem tinha ha
            vai vao ate sobre entre qual quais"""
        ),
        negations=_listed("nao nunca nem sem nenhum nenhuma nenhuns nenhumas ninguem nada jamais tampouco"),
        agent_markers=_listed("por pelo pela pelos pelas"),
        calendar_and_ordinals=_listed(
            """janeiro fevereiro marco abril maio junho julho agosto setembro outubro novembro dezembro terca sabado
            domingo hoje ontem amanha primeiro primeira segundo segunda terceiro terceira quarto quarta quinto quinta
            sexto sexta setimo setima oitavo oitava nono nona decimo decima ii iii iv vii viii ix xi xii"""
        ),
        conjunction="e",
        numbers=_numbered(
            (
                """zero um/uma dois/duas tres/três quatro cinco seis sete oito nove dez onze doze treze catorze/quatorze
                quinze dezesseis/dezasseis dezessete/dezassete dezoito dezenove/dezanove""",
                0,
                1,
            ),
            ("vinte trinta quarenta cinquenta sessenta setenta oitenta noventa", 20, 10),
            (
                """cem/cento duzentos/duzentas trezentos/trezentas quatrocentos/quatrocentas quinhentos/quinhentas
                seiscentos/seiscentas setecentos/setecentas oitocentos/oitocentas novecentos/novecentas mil""",
                100,
                100,
            ),
            ("milhao/milhão/milhoes/milhões", 10**6, 0),
        ),
    ),
    "en": Language(
        stemmer="english",
        function_words=_listed(
            """a an the of in on at to by for with from and or but that which who is are was were be being been has have
            had do does did it its his her their he she they this these those there s some as into"""
        ),
        negations=_listed("no not never nobody none nothing neither nor without cannot"),
        agent_markers=_listed("by"),
        calendar_and_ordinals=_listed(
            "today yesterday tomorrow first second third fourth fifth sixth seventh eighth ninth tenth"
        ),
        conjunction="and",
        numbers=_numbered(
            (
                """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen
                seventeen eighteen nineteen""",
                0,
                1,
            ),
            ("twenty thirty forty fifty sixty seventy eighty ninety hundred", 20, 10),
            ("thousand", 1000, 0),
            ("million", 10**6, 0),
        ),
    ),
}
