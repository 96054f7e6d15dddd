"""The closed classes of words that pruning heeds. Patterns match normalized (NFKC) text."""

import re


def _any_of(words: str, before: str = "", after: str = "") -> re.Pattern[str]:
    return re.compile(f"{before}(?:{'|'.join(words.split())}){after}")


NEGATIONS = frozenset(["ない", "無い", "ず", "まい", "無し"])
EITHER = ("または", "又は", "もしくは", "若しくは", "あるいは")
CONJUNCTIONS = (*EITHER, "および", "及び", "ならびに", "並びに")
COORDINATORS = (*CONJUNCTIONS, "や", "と")
PRONOUNS = (*[word + case for word in ("これ", "それ", "これら", "それら") for case in "がを"], "そのうち", "このうち")
PERSON_SUFFIXES = frozenset(["手", "長", "さん", "様", "主", "生"])
PLURALS = frozenset(["ら", "等", "達", "たち"])
PASSIVES = frozenset(["れる", "られる"])

# What is said to be there, or to have been found, is told by the clause before it: 倒れている作業者を発見した.
PRESENTING = frozenset(["居る", "有る", "発見", "見付ける", "見付かる", "確認", "認める", "分かる", "判明"])

# Verbs that have become particles. The treebanks disagree on whether they start a bunsetsu.
POSTPOSITION = _any_of(
    """によ(?:ると|れば|りますと|って|り|る) につ(?:いて|き) に[対関](?:して?|する) に[お於](?:いて|ける)
    に伴(?:い|って|う) に基づ(?:いて|き|く) に[か向]けて に(?:亘|わた)(?:り|って) にとって
    に(?:つき|おき|より|関し|対し|伴い)まして
    に[反際]して? を通じて? を(?:巡|めぐ)(?:り|って|る) をもって をはじめ として と(?:とも|共)に とい(?:う|った)""",
    after="[はもの]?$",
)
# After these, the sentence is as true alone.
CONNECTIVE = _any_of(
    """また なお 尚 さらに 更に そして しかし(?:ながら)? だが でも ところが 一方で? 他方 ちなみに そこで さて
    ところで すると しかも 加えて [こそ]の(?:ため|為|結果|後|際|時|とき|直後|瞬間|最中|途中|ほか|他)に?
    [こそ]れに(?:より|よって|伴い) これを受けて? したがって 従って よって つまり 実は まず 続いて それから 次に
    結局 かつ および 及び つきましては""",
    "^",
    "$",
)
SOURCE = _any_of(
    "によ(?:ると|れば|りますと) (?:話|説明|主張|報告|回答|申告|証言|言い分|記憶|見立て)では の(?:発表|話)として",
    after="$",
)
# The press is a channel, whose name adds nothing to a claim. Nor does the weather service's. 通信課 is neither.
PRESS = _any_of(
    """新聞社? 通信社? (?<![業転場])[日新]報 放送(?:局|協会)? テレビ(?:朝日|東京)? ニュース スポ(?:ーツ報知)?
    報道(?:機関|各社)? 各[社紙] 報じた 伝えた タイム[スズ] マガジン ジャーナル News NHK [CFJN]NN BBC ロイター
    気象[庁台][一-鿿]*""",
    after="(?:(?![一-鿿])|[等他]|.{0,3}版)",
)
CONDITION = _any_of(
    """(?<!によれ)ば [ただ]ら なら [てで]は ずに ないで なくて [てで]から 場合.{0,4}
    (?:限り|次第|まま|たび)[にで]?[はも]? (?:とき|時|際|間|うち|以上|前|後|あと|上|うえ)[にで]?[はも] [上え]で
    前に (?:条件|前提)[でに] かかわらず""",
    after="$",
)
SUPPOSITION = _any_of("(?<!によれ)ば なら 場合.{0,4}", after="$")
REASON = _any_of(
    "(?:ため|為)[にか]? ので 結果 ことから ことで こと(?:により|によって) せいで に伴(?:い|って)", after="$"
)
OBLIGATION = _any_of(
    """なら[なず] なりませ いけ[なま] べき べから ください 下さい 禁止 厳禁 こと$ 願い 必要[がはで] [てで]よい
    ^(?:予定|計画|はず|つもり)(?:だっ|でし|であっ)"""
)
POSSIBILITY = _any_of("おそれ 恐れ 可能性 こと 場合 もの 事", after="[がも](?:あ[るり]|ござ)")

# Words after which what went before is less than a plain statement of fact.
HEDGE = _any_of(
    """と(?:推[定測察]|考え|思[わっうい]|[み見][らてる]|され|い[うわっい]|言|のこと|判断) そう[だでに]
    らし[いく] 模様 よう(?!やく) 疑[いわ] 容疑 可能性 かもしれ だろう でしょう はず 見[込通] 予定 方針 提案 噂
    うわさ 誤報 虚偽 ところ(?:だっ|でし) ことにし ではな[いくか] わけ か(?:どうか|否か|[はも]?不明)"""
)
REPORTED = _any_of(
    """もの(?:だ|である|です)? (?:という|そうだ|らしい|模様|ようだ|とのこと).{0,3}
    と(?:推[定測察]|考え|思わ|[み見]ら|さ).{0,2}(?:る|ます)""",
    after="$",
)
CAME_TO_LIGHT = _any_of("(?:わか|分か|判)った 判明した 明らかになった", after="$")
# A claim made within one of these is not about the real thing.
UNREAL = _any_of(
    "架空 仮[のに想] 模擬 想定[でしの] 訓練[でにと] 演習で シミュレーション 劇中 (?:テスト|試験|検証|開発)環境"
)
RESTRICTION = _any_of("だけ のみ しか(?!し) 以外 除(?<![^を].)[くきい] 限(?<![^に].)[りっるら定]")
# Words that say which ones, how many or how nearly, or set a thing apart from the proper one.
_NARROWING = _any_of(
    """一部 ほとんど 大半 大部分 半[数分] 全て すべて 唯一 暫定 自称 一時 当初 本来 従来 将来 来[年月週] 明日 間違
    期限切れ 前(?<=[訂定更換策正].)の 後(?<=[訂定更換策正].)の までの$ 以[上下内降] 未満"""
)
_OPENS_NARROWLY = _any_of("(?:他|ほか|別|残り|偽|予備|多く)の もう$ 誤 無[断資免許人] 未[^明来満] 古い")
# What is first or best is so only within the stated field.
RANKING = _any_of("初めて 初[のとだで] 初$ 最も もっとも 一番 最[大小高低多少速長短悪古新年] 唯一 それぞれ いずれも")
PASSING = _any_of("いったん 一旦 一時[は的] 一度は 当初 最初は 再び 元[のに] ではなく")
REFERS_BACK = _any_of("[こそ]れ[らにをがでは] [こそ]こ[にでへか] その$ [こそ]のうち 同[社氏] (?:うち|内)[0-9]", "^")
OF_THEM = re.compile("うち|内[0-9]")
CAVEAT = _any_of(
    """除 のみ だけ 以外 限 場合 ただし 但し 予定 見込 推[定測察] 暫定 速報 仮 未 不 非 無 な[いしく] ず 案 疑 NG OK
    (?<![0-9])分$"""
)
# A time that is reckoned from what was told before it.
ELAPSED = re.compile("約?[0-9数]{1,3}(?:秒|分|時間|日|週間|[かヶカ]月|年)(?:ほど|程)?後")

_CLOCK = _any_of(
    """(?:(?:平成|令和|昭和)[0-9元]{1,2}|[0-9]{4})年 [0-9]{1,2}[月日秒] [0-9]{1,2}時(?:[0-9]{1,2}分|半)?
    [0-9]{1,2}:[0-9]{1,2}
    [今昨去同翌前当先本][年日月夜週朝回晩] この(?:ほど|たび|日|度) 午[前後] 正午 未明 早朝 深夜 夕方 [朝昼夕夜]
    [上中下]旬 (?:現地|日本)時間 [月火水木金土日]曜日?"""
).pattern
DATE = re.compile(f"(?:{_CLOCK}の?){{1,8}}(?:ごろ|頃|過ぎ|すぎ|付け?で?)?に?")


def narrows(text: str) -> bool:
    return bool(_NARROWING.search(text) or _OPENS_NARROWLY.match(text))
