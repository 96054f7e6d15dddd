"""What a long sentence may lose, what it must keep, and which part may stand for it."""

from itertools import product

import pytest

from summarizer.document import Document
from summarizer.pruning.prunable import Prunable
from summarizer.report import summarize_report
from summarizer.text.clauses import tag
from summarizer.text.tokens import tokenizer_for


def prunings(body, terse=False):
    """Every sentence that the trees can show, whole or ended early."""
    tagged = tag(body, tokenizer_for())[0]
    texts = set()
    trees = [
        Prunable(tagged, steps=steps).tree(stop, terse=terse)
        for steps in ([], [(0, 1)])
        for stop in [*tagged.clauses[1:], None]
    ]
    for tree in filter(None, trees):
        parents = tree.forest.parents[1:]
        for optional in product([False, True], repeat=len(parents)) if tree.closes else ():
            kept = [True, *optional]
            if all(kept[parent] for parent, keep in zip(parents, optional, strict=True) if keep):
                texts.add(tree.quote(kept).text)
    return texts


FIRE = "18日の午後3時ごろ、静岡県浜松市の倉庫（鉄骨2階建て）で火災が発生し、青葉運輸株式会社が周辺の住民に謝罪した。"
FALL = "外壁の補修工事において、作業者が資材を運んでいたところ、足場板（幅24cm、長さ4m）が外れ、地面に墜落し、病院で治療を受けていたが、死亡したもの。"
DEFECT = "充電装置の内部にある基板の制御プログラムが不適切なため、冷却ファンが停止して基板の温度が上昇し、最悪の場合、出火するおそれがある。"
OUTAGE = (
    "担当者が設定ファイルの文字コードを誤って変更し、受注管理システムの帳票出力機能が午前9時から正午まで停止しました。"
)


HEARD = "契約者が青信号で県道の交差点を直進していたところ、赤信号を無視した軽貨物車が左から進入し、助手席側に衝突したとのこと。"
DOOR = "駐車場で子どもを降ろそうと車内に上半身を入れていたところ、操作していないのにドアが閉まり始め、肩を挟まれても反転しなかった。"


@pytest.mark.parametrize(
    ("body", "text"),
    [
        (HEARD, "赤信号を無視した軽貨物車が左から進入し、助手席側に衝突したとのこと。"),
        (DOOR, "操作していないのにドアが閉まり始め、肩を挟まれても反転しなかった。"),
        (FIRE, "倉庫で火災が発生した。"),
        (FIRE, "静岡県浜松市の倉庫で火災が発生した。"),
        (FIRE, "青葉運輸株式会社が周辺の住民に謝罪した。"),
        (OUTAGE, "担当者が設定ファイルの文字コードを誤って変更した。"),
        (OUTAGE, "受注管理システムの帳票出力機能が午前9時から正午まで停止しました。"),
        (FALL, "足場板が外れ、地面に墜落した。"),
        (FALL, "足場板が外れ、地面に墜落し、死亡した。"),
        (DEFECT, "制御プログラムが不適切。"),
        (DEFECT, "基板の温度が上昇し、最悪の場合、出火するおそれがある。"),
    ],
)
def test_may_be_cut_to(body, text):
    assert text in prunings(body)


def test_a_comma_goes_with_all_that_it_set_off():
    body = "静岡の警察署は、工事現場から銅線を盗んだ男を、18日の午後3時ごろに、市内にある廃品回収会社の資材置き場で逮捕した。"
    texts = prunings(body)
    assert any("男を逮捕した" in text for text in texts)
    assert not any("男を、逮捕" in text for text in texts)


# A pruning that holds the first string must hold the second.
KEPT = {
    "source as an antecedent": (
        "中央新聞によると、同新聞社と青葉通信社は11月26日、地方版の記事の配信について包括的な業務提携を結ぶことを発表した。",
        "同新聞社",
        "中央新聞",
    ),
    "which of the addressees": (
        "22日、静岡県浜松市の災害対策本部は、市内の低地に住む住民に対し、台風の接近に備えて早めに避難を始めるよう勧告した。",
        "住民に対し",
        "低地に住む",
    ),
    "subject that comes after its first clause": (
        "公開に先駆けて13日には港町で記念イベントが行われ、劇中のヒロインの吹き替えを演じ、今年の新人賞に選ばれた女優の青葉さんが登場した。",
        "演じ",
        "青葉さん",
    ),
    "antecedent of a phrase that may go": (
        "中央新聞によると、来月から新しい券売機が市内の全駅で稼働することから、その操作マニュアルの配布説明会が横浜市内で行われた。",
        "その操作マニュアル",
        "券売機",
    ),
    "modifier in a sentence without names": (
        "ユーザーはパスワードを変更していないと言っているが、ログには昨夜23時に海外のIPアドレスから変更された記録が残っている。",
        "IPアドレス",
        "海外の",
    ),
    "limit in parentheses": (
        "青葉製作所のマシニングセンタ（4号機のみ）の送り速度を毎分800mmから600mmに下げたところ、びびりは消えたが加工時間が2割延びた。",
        "送り速度",
        "4号機のみ",
    ),
    "remark on a common noun": (
        "横浜の病院の看護師が、主治医の指示を受けて、術後の患者に鎮痛剤の点滴（通常の半量）を病棟の処置室で約30分かけて投与した。",
        "点滴",
        "通常の半量",
    ),
    "departure from the norm": (
        "青葉製作所の新人の作業者が、改訂前の締付トルクで減速機の取付ボルトを締め付け、完成品12台が検査で不合格となった。",
        "締め付け",
        "改訂前の",
    ),
    "a person's account": (
        "作業者の話では、搬送ロボットが突然動き出してパレットに衝突し、積んであった完成品の段ボール箱20個が床に落下した。",
        "落下",
        "作業者の話では",
    ),
    "test bed": (
        "テスト環境のデータベースサーバーで、東京の開発担当者が顧客情報テーブルの全レコードを削除し、夜間のバッチ処理が異常終了した。",
        "バッチ処理",
        "テスト環境",
    ),
    "addressee of an order": (
        "青葉製作所は、先月の転落事故を受けて、高所作業を行う協力会社の作業員に対してフルハーネスの着用を要請した。",
        "要請",
        "作業員に対して",
    ),
    "date of a past plan": (
        "青葉製作所の情報システム部が今週の土曜日の夜に基幹システムのサーバーを停止し、会計パッケージへのデータ移行を実施する予定でした。",
        "停止",
        "土曜日の夜に",
    ),
    "what was found": (
        "夕方になっても戻らないため同僚が工場の裏手を捜したところ、排水処理施設の沈殿槽の底に沈んでいる作業者が発見された。",
        "発見",
        "沈んでいる",
    ),
    "a purpose": (
        "作業者が油圧ホースを交換するため、車両の前面にある点検口から継手を緩めていた際に、リフトアームが下降し、上半身を挟まれた。",
        "交換するため",
        "緩めていた",
    ),
    "a topic before another subject": (
        "作業主任者は、掘削した溝の中に入り、レーザーで墨出し作業を行っていたところ、仮置きしてあった擁壁が倒れ、配管を押しつぶした。",
        "作業主任者は",
        "行っていた",
    ),
    "what a ground led to": (
        "荷物を倉庫へ搬入していたとき、１階で大きな音がしたため、２階にいた同僚が１階に向かったところ、階段の下に作業者がうつ伏せになって倒れていた。",
        "音がしたため",
        "向かった",
    ),
    "the clause of a plain noun": (
        "加工室で機械の清掃をしていた作業者は、隣にいた同僚に後ろからぶつかられ、押し出された勢いで、回転している刃に左腕が触れて負傷した。",
        "勢いで",
        "押し出された",
    ),
    "the measure of a height": (
        "木の根をトラックの荷台に積み上げていたところ、重さ約１８０ｋｇの木の根が約３ｍの高さから、積込作業をしていた場所の反対側に転がり落ちた。",
        "高さから",
        "約３ｍの",
    ),
    "the subject of a later verb": (
        "資材置場から本社へ戻る途中のトラックが県道のカーブで横転し、助手席に乗っていた社員が車外に投げ出され、頭を強く打って死亡した。",
        "死亡",
        "社員",
    ),
    "shared object": (
        "予備の油圧ポンプを資材倉庫から運び出し、保全課の担当者が故障した2号プレス機の油圧ユニットに取り付けて試運転を実施した。",
        "取り付け",
        "ポンプを",
    ),
    "what all of them are": (
        "いずれも青葉運輸の大型トラックで、整備担当者が18日の朝の始業前点検でブレーキホースの亀裂を発見して交換した。",
        "いずれも",
        "トラックで",
    ),
    "what is counted": (
        "若葉食品は18日、賞味期限が6月30日の「野菜スープ」に金属片が混入した可能性があるとして、約1万2000個を自主回収すると発表した。",
        "2000個",
        "野菜スープ",
    ),
    "first step of an order": (
        "ポンプが停止したため、タンクの水位が下がったことにして、記録を書き換えるよう上司から指示された。",
        "下がった",
        "指示された",
    ),
    "one ground and not another": (
        "部品が届かなかったため、ではなく、作業者の手配が漏れていたため、工事の開始が2日遅れた。",
        "手配",
        "遅れた",
    ),
    "a date yet to come": (
        "営業担当者が顧客を訪問し、技術担当者が改善策を説明する機会を、来月の上旬に設けました。",
        "設けました",
        "来月",
    ),
    "first step of a proposal": (
        "先週の木曜日の午後に生産技術課の担当者は、既存の搬送装置を撤去し、新型の搬送ロボットの導入を提案しました。",
        "撤去",
        "提案",
    ),
    "a passing state": (
        "保全課の担当者が3号機の冷却ファンを新品に交換し、主軸モーターの温度が一時は60度まで低下し、夕方には元の85度に戻った。",
        "低下",
        "戻った",
    ),
    "a supposed ground": (
        "作業者が体調不良を訴えたため、作業を中断させた場合は、その日のうちに安全衛生課へ報告すること。",
        "訴えた",
        "場合は",
    ),
    "a ground that someone claims": (
        "海外からの部品の入荷が大幅に遅れたため、出荷が間に合わなかったと先方は主張しており、違約金の支払いを拒んでいる。",
        "遅れた",
        "主張",
    ),
    "a false alarm": (
        "第2工場の塗装ブースで火災報知器が作動したが、点検作業による誤報で、生産への影響はありませんでした。",
        "作動",
        "誤報",
    ),
    "the injury after a ground": (
        "圧力計の針がゼロを指していたため、残圧はないものと判断してフランジを緩め、噴き出した蒸気でやけどを負った。",
        "ゼロ",
        "やけど",
    ),
    "a topic that is denied at once": (
        "夜間の作業で目撃者はいないが、現場の状況から、倉庫の屋根の雪を下ろしていて、軒先から約5m下の地面に墜落した。",
        "目撃者は",
        "いない",
    ),
    "a topic that is unknown": (
        "閉店の後に売場へ戻った際、経緯は不明だが、搬入口の脇にある階段の手すりを越えて、地下の通路に転落した。",
        "経緯は",
        "不明だが",
    ),
    "what a bare setting is": (
        "包装機の運転を続けている状況において、作業者が機械の裏側で配線を直していたところ、回転する軸に袖を巻き込まれた。",
        "状況において",
        "続けている",
    ),
    "the object of an act in progress": (
        "湾内を航行中の砂利運搬用の貨物船が、漁場へ向かっていた小型の漁船に衝突し、転覆した漁船の乗組員1名が負傷した。",
        "湾内を",
        "航行中の",
    ),
    "who a bare person is": (
        "住宅の新築工事の現場において、足場の二段目に立ち、地面にいた者から外壁用の合板を受け取った後、地面に墜落した。",
        "者から",
        "地面にいた",
    ),
}


@pytest.mark.parametrize(
    ("body", "needed"),
    [
        KEPT["addressee of an order"][::2],
        (
            "塗料を調合する棟の一階にある作業場のコンクリートの床で、頭から出血して倒れている状態の作業者が発見された。",
            "倒れている",
        ),
    ],
)
def test_even_a_terse_reading_keeps(body, needed):
    tree = Prunable(tag(body, tokenizer_for())[0], steps=[(0, 1)]).tree(terse=True)
    assert needed in tree.quote(tree.closure([])).text


def test_a_reason_without_a_comma_is_no_part_of_the_next_noun():
    (tagged,) = tag("天井の点検のため脚立に乗っていた。", tokenizer_for())
    phrases = Prunable(tagged).phrases
    assert [form.text for form in phrases.forms] == ["天井の", "点検の", "ため", "脚立に", "乗っていた"]
    assert phrases.heads == [1, 2, 4, 4, -1]


@pytest.mark.parametrize(("body", "shown", "needed"), KEPT.values(), ids=KEPT)
def test_keeps(body, shown, needed):
    texts = [text for text in prunings(body) if shown in text]
    assert texts
    assert [text for text in texts if needed not in text] == []


@pytest.mark.parametrize(
    ("body", "ending"),
    [
        (
            "青葉製作所の設備課の担当者が、第2工場の空気圧縮機の吸込フィルターを、18日の午後の休憩時間に予備品と交換した。",
            "交換した。",
        ),
        (
            "青葉製作所の経理部の担当者が、取引先から届いた請求書に記載されていた銀行口座に、18日の午後に約300万円を送金した。",
            "送金した。",
        ),
    ],
)
def test_an_act_keeps_the_ending_that_tells_it_from_a_task(body, ending):
    assert all(text.endswith(ending) for text in prunings(body))


@pytest.mark.parametrize(
    ("body", "text"),
    [
        (
            "油圧ホースが破れて作動油が床に漏れたので、吸着マットで回収し、ホースを予備品に取り替えました。",
            "油圧ホースが破れて作動油が床に漏れた。",
        ),
        (
            "冷却水の配管から水が漏れていたため、止水弁を閉めて応急処置を行い、翌日に業者が継手を交換した。",
            "冷却水の配管から水が漏れていた。",
        ),
        (
            "倉庫の棚から段ボール箱3個が通路に落下したが、当時は周囲に作業者がおらず、けが人はなかった。",
            "倉庫の棚から段ボール箱3個が通路に落下した。",
        ),
        (
            "新型検査装置の導入については、費用対効果が不明確だとの意見が品質保証部から出たため、次回の会議で改めて検討することとなった。",
            "新型検査装置の導入については、次回の会議で改めて検討することとなった。",
        ),
    ],
)
def test_a_part_stands_for_the_sentence(body, text):
    assert summarize_report(Document("r", body), max_chars=len(text) + 2).text == text


def test_a_name_or_a_bare_request_is_no_summary_of_a_mail():
    body = "購買課長様。明日の午前中に予定していた消防訓練ですが、雨天の場合は来週水曜日の同じ時間に延期します。ご確認ください。"
    assert summarize_report(Document("r", body), max_chars=30).text == ""


@pytest.mark.parametrize(
    ("body", "shown", "needed"),
    [
        (
            "脚立から落ちて頭を強く打ち、近くの病院で治療を受けていたが、入院して12日後に作業者は容体が急変し死亡した。",
            "入院して",
            "12日後に",
        ),
        (
            "増水が引いて8日後、捜索隊により、護岸工事の現場から約2.5km下流の川底の土砂の中から1人が遺体で発見された。",
            "現場から",
            "約2.5km下流",
        ),
        (
            "作業者ほか2名で、倉庫の屋根の補修作業中、作業者は、軒先へ出て、雨どいの掃除を終え、はしごに足を掛けたところ、地面に墜落した。",
            "ほか2名で",
            "補修作業中",
        ),
        (
            "作業者が倉庫の奥で胸を押さえてうずくまっていたため、もう1名が救急車を呼び、作業者は市内の病院に搬送されたが、死亡が確認された。",
            "救急車を呼び、",
            "搬送され",
        ),
        ("二度の接触のいずれか又は両方により、破損、漏えいに至ったもの。", "又は", "両方"),
    ],
    ids=["a time counted from", "a distance counted from", "a crew", "another person in between", "either or"],
)
def test_no_pruning_strands_a_phrase(body, shown, needed):
    texts = prunings(body, terse=True)
    assert len(texts) > 1
    assert [text for text in texts if shown in text and needed not in text and body[-8:-5] in text] == []


def test_a_stray_parenthesis_does_not_stop_the_cutting_but_a_stray_quotation_mark_does():
    assert len(prunings(FALL.replace("4m）", "4m"))) > 1
    assert len(prunings(FALL.replace("作業者が", "「作業者が"))) == 1


def test_the_second_of_two_risks_does_not_open_with_or():
    body = "弁の排気口が凍結して制動が解除されないまま使用を続けると発進できなくなり、又は、前輪のブレーキを引きずった状態で走行が続き、最悪の場合、火災に至るおそれがある。"
    (tagged,) = tag(body, tokenizer_for())
    start = next(at for at, word in enumerate(tagged.words) if word.surface.startswith("又"))
    assert Prunable(tagged).whole().quote([True], start).text.startswith("前輪の")


def test_a_list_of_grounds_hangs_together():
    body = "なお、翌朝まで詰所の札が「巡回中」となっていたこと、巡回時に使用する電灯が水底から発見されていること等から、夜間の巡回中に転落したものと推定される。"
    _, heads, forms = Prunable(tag(body, tokenizer_for())[0]).phrases
    assert [forms[head].text for form, head in zip(forms, heads, strict=True) if form.text == "こと"] == ["こと等から"]


def test_a_last_clause_that_is_too_long_keeps_its_last_verb():
    body = (
        "高架橋（仮設の柵のみの片側1車線）において、反対側を走っていた配送用のワゴン車が前の乗用車を追い抜こうとした際に側面と接触、"
        "弾みで高架橋の左側の縁石にぶつかった後、対向車線にはみ出して作業者が運転する軽乗用車と正面衝突したもの。"
    )
    assert summarize_report(Document("r", body)).text.endswith("ワゴン車が作業者が運転する軽乗用車と正面衝突した。")


@pytest.mark.parametrize(
    ("body", "shown", "needed"),
    [
        (
            "夜間の舗装工事の現場に居眠り運転の大型トラックが突っ込み、交通整理をしていた警備員3名（うち2名死亡）がはねられた。",
            "警備員3名",
            "（うち2名死亡）",
        ),
        (
            "駆動軸の継手の強度が不足しているため、前進と後退を急に切り替えるような走行を繰り返すと、当該継手が破損するおそれがある。",
            "走行を繰り返すと",
            "切り替えるような走行",
        ),
        (
            "昇降用の踏み板を装着した車両において、踏み板の結合部に誤った材質のボルトを使用したため、当該部の強度が不足しているものがある。",
            "ボルトを使用",
            "誤った材質の",
        ),
        (
            "坂の途中に止めたトラックに輪止めをしていなかったため無人のまま動き出し、これが荷台の後ろで作業していた運転者に激突した。",
            "これが",
            "動き出し",
        ),
        (
            "そのままの状態で使用を続けると、前側の支持金具も損傷し、最悪の場合、オイルの漏れや変速不能となり、走行不能に至るおそれがある。",
            "支持金具も",
            "支持金具も損傷",
        ),
        (
            "そのままの状態で使用を続けると、当該配管に亀裂が生じ、最悪の場合、燃料が漏れて火災に至るおそれがある。",
            "燃料が",
            "燃料が漏れて",
        ),
        (
            "このため、原因は判明していないが、一定の期間までに製造した同じ型の部品について、予防の措置として当該部品を新品に交換する。",
            "原因は",
            "判明していない",
        ),
        (
            "県警によると、男は先月の3日の午前9時ごろ、自宅の居間で乾燥した大麻の入った小さな袋を持っていた疑いがもたれている。",
            "疑いが",
            "持っていた疑い",
        ),
        (
            "隣の土地で解体工事が始まってから、シートも水まきもなしで壊しているのでほこりがひどく、車も洗濯物も真っ白になった。",
            "水まきも",
            "なしで",
        ),
        (
            "戸袋の側に手をついていた園児の中指が挟まり、冷やして整形外科へ連れて行きましたが骨は大丈夫で爪がはがれかけていました。",
            "骨は",
            "大丈夫で",
        ),
        (
            "そのままの状態で使用を続けると、当該アンプの内部の素子が熱で破損し、正常な速度表示が出来なくなるおそれがある。",
            "速度表示",
            "正常な",
        ),
        (
            "ラックの溝の強度が不十分なため、また、ポンプの取付方法が不適切なため、高回転で使用を続けると当該ラックが折損するおそれがある。",
            "取付方法が不適切",
            "不適切なため",
        ),
        (
            "市内の店舗で、客が食べ残した肉や野菜を捨てないで別の客に提供したことが、地元の新聞が29日までに報じたことで明らかになった。",
            "明らかになった",
            "提供したことが",
        ),
        (
            "青森県のテレビ局・青葉放送が取材用に使用したヘリコプターが同県の沖で墜落した事故で、海中の機体から男性1名が収容された。",
            "青葉放送が",
            "使用した",
        ),
        (
            "特急列車の運転士は、踏切に左側から進入する軽トラックを約80m手前で認め、非常ブレーキを扱ったが間に合わず、列車は軽トラックと衝突した。",
            "間に合わず",
            "扱ったが",
        ),
        (
            "本来は作業前に元弁を閉め、配管内の残圧を抜いてから、班長の立会いのもとでフランジのボルトを緩めるべきだったとのこと。",
            "緩めるべき",
            "残圧を抜いてから",
        ),
        (
            "相手方の主張では、当社のトラックが赤信号を無視して交差点に進入し、右折中の乗用車の側面に衝突したとのこと。",
            "衝突",
            "主張では",
        ),
        (
            "建物は鉄骨の骨組みを残して壊れ、従業員の3人がその爆風によって全身を打つなどして死亡、通行人の男性を含む3人が大怪我を負った。",
            "死亡、",
            "従業員の3人が",
        ),
        (
            "入港時の平均風速は11m/sで基準内だったが、寒冷前線の通過に伴い最大瞬間風速21m/sの突風を受けて圧流されたことによる。",
            "平均風速は",
            "基準内",
        ),
        (
            "本事故は、快速列車が駅の間を走行中、5両目の右側にある旅客用の乗降扉1枚が約40cm開いたものである。",
            "開いた",
            "ものである",
        ),
    ],
)
def test_no_cut_leaves_it_without_what_gives_it_its_sense(body, shown, needed):
    texts = [text for text in prunings(body) | prunings(body, terse=True) if shown in text]
    assert texts
    assert [text for text in texts if needed not in text] == []


def test_the_stated_ground_and_the_day_by_which_may_go():
    body = "取引先の倉庫から銅線を盗み出して売ったとして、県警は18日までに、窃盗の容疑で元従業員の男を逮捕した。"
    assert "県警は窃盗の容疑で元従業員の男を逮捕した。" in prunings(body)
    assert [text for text in prunings(body) if "売った" in text and "として" not in text] == []


def test_the_occasion_of_a_risk_has_not_taken_place():
    body = "逆止弁の材質に不適切なものがあり、弁の内部が破損し、最悪の場合、ペダルを短い間に繰り返し操作した際、制動力が低下するおそれがある。"
    assert [text for text in prunings(body, terse=True) if text.endswith("操作した。")] == []


def test_the_trouble_before_a_later_step_may_stand_alone():
    body = "港町の倉庫から薬品が川に流出した事故で、県は18日、倉庫を管理する会社に設備の改善を命じる文書を出した。"
    assert "港町の倉庫から薬品が川に流出した。" in prunings(body)
    body = "前日の夜からの強い風で根元から倒れた木で、隣の倉庫の屋根が壊れ、中に置いてあった製品が雨にぬれた。"
    assert [text for text in prunings(body) if text.endswith("倒れた。")] == []


@pytest.mark.parametrize(
    ("body", "text"),
    [
        (
            "中央新聞によると、産業用のポンプを港町の工場で四十年にわたり製造してきた青葉製作所は、給湯器の事業から撤退した。",
            "青葉製作所は、給湯器の事業から撤退した。",
        ),
        (
            "作業者が物音に気づいて倉庫の裏へ見に行くと、先月の工事で業者が新しく取り付けた排水ポンプが焼損していた。",
            "排水ポンプが焼損していた。",
        ),
        (
            "試作した電源5台を恒温槽での温度サイクル試験（－40℃⇔85℃、各30分）に投入したところ、中間測定で2台が出力しなくなっていた。",
            "中間測定で2台が出力しなくなっていた。",
        ),
    ],
    ids=["after によると", "after an occasion in と", "an arrow in brackets"],
)
def test_what_only_looks_like_a_list_or_shorthand_is_pruned(body, text):
    assert text in prunings(body)


def test_a_viewpoint_stays_with_what_is_counted_from_it():
    body = "作業者は計器の清掃を終え、バケツを片手に持って階段を降りていたところ、地上からみて4、5段目より仰向けに床へ転落した。"
    texts = [text for text in prunings(body, terse=True) if "みて" in text]
    assert texts
    assert [text for text in texts if "地上からみて4、5段目" not in text] == []


def test_a_symptom_in_a_list_is_no_clause():
    body = "調査の結果、同日に当該店を利用した3グループ41名のうち27名が下痢、嘔吐、発熱の症状を呈していたことが判明し、うち1名が入院した。"
    texts = [text for text in prunings(body, terse=True) if "発熱" in text]
    assert texts
    assert [text for text in texts if "27名が" not in text] == []
