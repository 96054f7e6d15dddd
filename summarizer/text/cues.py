"""What the wording of a sentence says about its use: courtesy, a link, a follow-on, the point.

Each function takes a sentence's text as written. The lists describe Japanese business and news writing in
general; none is drawn from a test set.
"""

import re
from collections.abc import Sequence

from summarizer.text.lines import LIST_MARKER
from summarizer.text.sentences import Sentence

# A search is several times quicker where every alternative opens with a plain character.
_COURTESY = re.compile(
    r"お(?:疲れ|つかれ)(?:様|さま)|ご苦労(?:様|さま)|お世話(?:様|さま|にな)|おはよう|こんにちは|こんばんは|はじめまして|ご無沙汰"
    r"|ご安全に|拝啓|敬具|前略|草々|各位|御中|よろしく(?:お願|おねが)?|宜しく(?:お願|おねが)?|ありがとう|有り?難う"
    r"|御礼申し上げ|お礼申し上げ"
    r"|申し訳(?:ござ|あり)|すみません|恐れ入り|恐縮|失礼(?:いた|致)?し|お手数|お忙しい|ご多[忙用]|取り急ぎ|何卒|今後とも|平素|日頃"
    r"|ご(?:確認(?=ください|願)|査収|自愛|清聴|了承|容赦|高配|愛顧|清栄|健勝|発展|迷惑|不便|心配|理解|協力|不明)|お(?:詫び|慶び|喜び)申し"
)
_COURTESY_FILLER = re.compile(
    r"[ごお御][一-鿿]{1,2}|申し上|願|致|皆様|皆さ|関係者|担当者|本日|今日|先日|先ほど|今回|今後|大変|誠|厚|格別|賜|引き続き|以上"
    r"|貴社|弊社|当社|時下|益々|程|頂|下さ|深|心|掛|思|存|幸|早速|突然|連絡|確認|対応|点|場合|際|気軽|問い?合わ?せ|サービス|製品"
)
_MEANINGFUL = re.compile(r"[一-鿿々]|[ァ-ヺー]{1,3}|[A-Za-z0-9Ａ-ｚ０-９]{1,3}")
_MAX_COURTESY_REST = 3
_STOCK_LINE = re.compile(
    r"(?:以上|記|以下余白|了|完)(?:です|になります|となります)?[。．]?$|以上[、，].{0,20}(?:報告|連絡|まで)"
    r"|(?:朝晩|朝夕|毎日|連日|今日|最近|すっかり|急に).{0,10}(?:暑|寒|冷え|暖か|涼し|[春秋]らし).{0,12}ね[。．！!]$"
    r"|[^はがを、。]{1,20}(?:[課部係室班社所店局]|センター|チーム|グループ|工場|窓口|担当)の?[^はがを、。]{0,8}"
    r"(?:です|でございます)[。．]?$"
    r"|[^、。が]{0,30}ありがとうございま(?:す|した)[。．！!]?$"
    r"|[^、。をがは]{1,25}(?<![仕同模多異])(?:様|さま|さん|殿)へ?。?$"
    r"|[^、。]{0,30}(?:(?:について|につきまして|の件で?|に関して)、?[^、。がは]{0,8}|を(?:\d+[件点])?)[ごお]?"
    r"(?:報告|連絡|案内|知らせ|共有|送付|送り)"
    r"(?:いたし|致し|し|申し上げ|させていただき)ます"
    r"|(?:本|この)(?:メール|文書|資料|記事|報告書?|議事録|ページ|サイト)[はにの].*(?:送信専用|自動|返信|配信|機密|社外秘|転載|転送|削除|破棄|時点|予告なく)"
    r"|[-－]?\s*\d{1,3}\s*[-－]$|以\s+上$"
    r"|(?:Copyright|©|[(（][CcＣ][)）])"
    r"|次回[はの].{0,40}(?:開催|行[うい]|予定)|前回の?議事録.{0,15}(?:承認|確認)|[^。がは]{0,25}の?続報です"
    r"|(?:ただいま|ただ今|それでは|では|これより|定刻).{0,30}(?:始め|開会|開催|開始|閉会|終了|終わり)(?:いた|致)?し?ます"
)
_STOCK_PHRASE = re.compile(
    r"いかがお過ごし|と申します[。．]?$|会(?<=[開閉]会)を宣言|l(?<=[Aa]l)l [Rr]ights [Rr]eserved"
    r"|の(?:(?<=以下の|下記の|別紙の|添付の)|(?<=次の))(?:とおり|通り|ように|内容で)"
    r"(?:です|で(?:ある|ございます)|とな|ご?(?:報告|連絡|案内|共有)|お知らせ|[。．]?$)"
    r"|無断で?(?:転載|複製|複写|転送).{0,15}(?:禁|お断り|ご遠慮)|配信の?(?:停止|解除).{0,30}(?:こちら|ください|ご希望)"
    r"|は(?:(?<=詳細は|続きは)|(?<=詳しくは)).{0,30}(?:こちら|ご覧|参照|ご確認)"
    r"|問い?合わ?せ(?:先\W*(?:[:：]|$)|は.{0,40}(?:まで|ください))"
)
_LINK = re.compile(r"https?://|www\.[a-z]|[\w.+-]@[a-z0-9-]+\.[a-z]")
_LINK_HEADING = re.compile(
    r"[\W\d_]{0,4}(?:(?:関連|参考|おすすめ|オススメ|人気|注目|外部)の?"
    r"(?:記事|リンク|情報|ニュース|サイト|ページ|文献|資料|項目|URL|エントリー?)"
    r"|[^、。]{0,20}の(?:関連|最新)?記事をもっと見る|あわせて読みたい|こちらもおすすめ"
    r"|リンク|出典|情報源|[Rr]eferences|[Ss]ee also)(?:一覧|集)?\W{0,3}"
)
_MAIL_HEADER = re.compile(
    r"(?:From|To|Cc|Bcc|Sent|Date|TEL|Tel|FAX|Fax|E-?[Mm]ail|Mail|URL|差出人|送信者|宛先|送信日時|電話|内線)\s*[:：]|〒|[>＞]"
    r"|[-=_*─━＝\s]{3,}(?:$|Original|Forwarded|元の|転送)|.{0,80}(?:wrote|のメール|書きました)[:：]$"
)
_SIGN_OFF = re.compile(r"よろしく|宜しく|^以上|敬具|^[-=_*─━＝]{2,}$")
_SENDER = re.compile(r"株式会社|[(（]株[)）]|(?:[部課係室]|グループ|センター|窓口)(?:\s|$)|TEL|Tel|電話|内線|@|〒")
_MAX_SIGNATURE_LINES = 10
WHY = r"(?:なぜ|Why)[\d①-⑨]?[？?]?"  # the label of a step in a why-why analysis
_FIELD = re.compile(
    rf"({WHY}|[^\s:：、。「」]{{0,11}}[^\s\d:：、。])[ 　]*(?:[:：](?!//)|(?<=なぜ[？?\d①-⑨])→)[ 　]*(?=\S)"
    r"|[【\[［]([^】\]］]{1,12})[】\]］][ 　]*(?=\S)"
)
_OPEN_ASIDE = re.compile(r"[（(\[［〔][^）)\]］〕]*$")
_RECORD_LABEL = re.compile(
    r"(?:日時|日付|[^\W\d]日|時刻|時間|期間|場所|会場|者|担当|名|部署|所属|番号|No\.?|ID|機械|設備|装置|機種|号機|型式|型番|品番|ライン|工程"
    r"|材質|材料|被削材|ワーク|工具|顧客|客先|天候|天気|出席|欠席|参加|司会|議長|書記|記録|作成|承認|区分|分類|次回|配布資料|[検査認]項目)$"
)
_PENDING = re.compile(
    r".{0,12}(?:(?:調査|確認|検討|解析|分析|究明|対応|手配|協議)(?:中|予定)|待ち|未(?:定|記入|確認|実施|対応|特定)"
    r"|不明|保留|様子見|経過観察)(?:です|である)?|後日.{0,4}|なし|同上|TBD"
)
_POINT = re.compile(
    r"原因|要因|対策|処置|結論|決定|決ま[っり]|決め[たま]|合意|承認|判明|分かった|わかった|分かりました|わかりました|ことにし|こととし|こととな|こととす"
    r"|現象|症状|不具合|故障|解消|解決|復旧|再発|結果"
)
_GUESS = re.compile("推[定測察]|考え|思[わ料]|[見み]られ|可能性|模様|らしい|疑|かもしれ|ではな")
_A_BARE_COUNT = re.compile(r"[、，]?\d{1,4}[人名](?:が|は)")
_CONNECTIVE = re.compile(
    r"(?:また|なお|さらに|更に|そして|しかし|しかしながら|だが|ところが|一方で?|他方|ちなみに|さて|ところで|加えて|なかでも|まず|ただ)[、，,]\s*"
    r"|(?:しかし|ちなみに|そして)(?=[^ぁ-ん])"
)
_FOLLOWS_ON = re.compile(
    r"[こそ]の(?!(?:たび|度|ほど|ところ|まま|後の))|[こそ]れ(?!まで|から|ぞれ)|[こそ](?:う(?:した|して|いう|いっ)|んな|ちら)|[こそ]こ[でにはか]"
    r"|(?:したがって|従って|よって|ゆえに|だから|ですから|なので|つまり|すなわち|即ち|ただし|但し|すると|それでも|でも|なぜなら|というのも"
    r"|または|又は|あるいは|たとえば|例えば|逆に|同様に|同じく|続いて|次いで|次に|あわせて|併せて|いずれも|どちらも|うち|内\d|もう[\d一][人名]|ほかに|他に|と(?:いう|のこと))"
    r"|(?:また|なお|さらに|一方で)(?![ぁ-ん])"
    r"|(?:結果|その後|以後|以降|以来|翌[日朝年月週]|当時|後に|のちに|対して|実際)[、，,]|[前後]者|上[記述]|前[記述]|先述|当該|彼"
)
_SAME = re.compile(
    r"(?<![一-鿿])(?:同(?:社|氏|店|市|町|村|県|府|国|省|庁|署|局|課|部|所|校|大学|病院|工場|機|船|線|駅|党|法|紙|誌|作|書|寺|容疑者|被告"
    r"|選手|協会|委員会|製品|装置|設備|ライン|チーム|グループ|サイト|サービス|地区|地域|日|月|年|\d+[日月年時])|両(?:社|氏|者|国|紙|党|名))(?![士様等盟])"
)
# What can stand earlier in the sentence for 同社 or 同氏 to refer to. Of 同市 and the like, it is the word itself.
_NAMED = re.compile(
    r"社|氏|さん|[A-Za-zＡ-ｚ]{2}|(?:[ァ-ヺー]{3}|電機|工業|製作所|自動車|銀行|商事|産業|化成|建設)[はがのと（(]"
)
_PARTICIPANT = re.compile(r"[がを:：→]|[^にでてらどり][はも]|[^ぁ-ん]。")
_MAX_ELLIPTICAL_CHARS = 18
_RELATIVE_TIME = re.compile(
    r"(?:明くる|あくる|翌々?[\d日朝年月週]|次の日|約?[\d一二三四五六七八九十数]+(?:秒|分|時間|日|週間|[かヶカ]月|年)後)"
)
_ONLY_A_SOURCE = re.compile(r"[^、。を]{1,30}[がは](?:報じ|伝え|報道し|発表し|明らかにし)(?:た|ている|ました)。")
_ONLY_HOW_KNOWN = re.compile(r"[^まの]で(?:わかった|分かった|判明した|明らかになった)。$")
_SOURCE = re.compile(r"[^、,。「」はがを]{1,30}?(?:によると|によれば|によりますと)")
_DEMONSTRATIVE_SUBJECT = re.compile(
    r"(?:によると|によれば|では|は)[、，,]?(?:この(?!たび|度|ほど|ところ|まま)|これ(?!まで|から))"
)


def is_stock(text: str) -> bool:
    """A greeting, self-introduction, announcement, closing or notice, with no news of its own."""
    if len(text) > 120:
        return False
    if _STOCK_LINE.match(text) or _STOCK_PHRASE.search(text):
        return True
    rest, courtesies = _COURTESY.subn("", text)
    return courtesies > 0 and len(_MEANINGFUL.findall(_COURTESY_FILLER.sub("", rest))) <= _MAX_COURTESY_REST


def boilerplate(sentences: Sequence[Sentence]) -> list[bool]:
    """For each sentence of one document: is it stock wording, a link, an unticked box, or mail's trappings?"""
    flags = []
    in_links = False
    for at, sentence in enumerate(sentences):
        text = sentence.text
        if sentence.whole_line and _LINK_HEADING.fullmatch(text):
            in_links = True
        elif in_links and not sentence.list_item and (text[-1] in "。．" or (sentence.heading and text[0] in "#■【")):
            in_links = False
        names_a_link = text[-1] not in "。．" and at + 1 < len(sentences) and _LINK.match(sentences[at + 1].text)
        is_link = names_a_link or (text[-1] not in "。．" and _LINK.search(text))
        is_idle = in_links or is_link or sentence.is_unticked or _MAIL_HEADER.match(text)
        flags.append(bool(is_idle or is_stock(text[sentence.marker :])))
    signature = _signature_start(sentences, flags)
    return flags[:signature] + [True] * (len(flags) - signature)


def field_label(text: str) -> tuple[str, int] | None:
    """The label of a line such as ・原因：切粉 or 【原因】切粉, and the offset of its value."""
    marker = LIST_MARKER.match(text)
    found = _FIELD.match(text, marker.end() if marker else 0)
    if not found or _OPEN_ASIDE.search(found[1] or "", 1):  # the colon of 異音（原因：摩耗） is the aside's own
        return None
    return found[1] or found[2], found.end()


def is_record_field(text: str) -> bool:
    """A line that only files the document (機械：MC-3, 日時：…, 出席者：…) and tells of no event."""
    field = field_label(text)
    return field is not None and text[-1] != "。" and names_a_record(field[0])


def names_a_record(label: str) -> bool:
    return bool(_RECORD_LABEL.search(label))


def is_pending(answer: str) -> bool:
    """Only holds the place of one: 調査中, 部品待ち."""
    return bool(_PENDING.fullmatch(answer.rstrip("。")))


def states_the_point(text: str) -> bool:
    """Names a trouble, a cause, a remedy, a finding or a decision."""
    return bool(_POINT.search(text))


def is_guessed(text: str) -> bool:
    """Is presumed, suspected or doubted."""
    return bool(_GUESS.search(text))


def connective_length(text: str) -> int:
    """The length of an opening また、 or しかし、, without which the sentence says the same; else 0."""
    found = _CONNECTIVE.match(text)
    return found.end() if found else 0


def is_elliptical(text: str) -> bool:
    """Too short to say much alone: with neither subject nor object (夕方に復旧した。), or only a source."""
    bare = len(text) <= _MAX_ELLIPTICAL_CHARS and text.endswith("。") and not _PARTICIPANT.search(text)
    return bare or bool(_ONLY_A_SOURCE.fullmatch(text) or (_ONLY_HOW_KNOWN.search(text[-12:]) and "こと" not in text))


def opens_with_a_count(text: str) -> bool:
    """2人が死亡 does not say where, unless it is the first sentence."""
    return bool(_A_BARE_COUNT.match(text, source_length(text)))


def counts_from_previous(text: str) -> bool:
    """Opens with a time that is reckoned from the sentence before: 翌7日, 6分後."""
    return bool(_RELATIVE_TIME.match(text, connective_length(text)))


def source_length(text: str) -> int:
    """The length of an opening 〜によると, which tells who says so and not what happened; else 0."""
    found = _SOURCE.match(text)
    return found.end() if found else 0


def leans_on_previous(text: str) -> bool:
    """Cannot be understood without the sentence before it (このため、 同社は), even with its connective dropped."""
    start = connective_length(text)
    same = _SAME.search(text, start)
    return bool(
        _FOLLOWS_ON.match(text, start)
        or (same and not _refers_within(same[0], text[start + source_length(text[start:]) : same.start()]))
        or _DEMONSTRATIVE_SUBJECT.search(text, start, start + 30)
    )


def is_the_same(word: str) -> bool:
    """Such as 同社 or 両党."""
    return bool(_SAME.fullmatch(word))


def _refers_within(word: str, before: str) -> bool:
    if word[0] == "両":
        return bool(re.search("[と・、]", before))
    return word[-1] in before or (word[-1] in "社氏" and bool(_NAMED.search(before)))


def _signature_start(sentences: Sequence[Sentence], flags: list[bool]) -> int:
    """The first of the bare lines that follow a mail's sign-off and name its sender; else the end."""
    start = len(sentences)
    for at in range(len(sentences) - 1, max(0, len(sentences) - _MAX_SIGNATURE_LINES - 2), -1):
        text = sentences[at].text
        if _SIGN_OFF.search(text) and not all(flags[:at]):
            start = at + 1
        if text[-1] in "。．" or sentences[at].list_item or states_the_point(text):
            break
    return start if any(_SENDER.search(each.text) for each in sentences[start:]) else len(sentences)
