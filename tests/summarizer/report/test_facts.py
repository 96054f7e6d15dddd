"""What is told, and what is counted, where a report names a trouble that did not take place."""

import pytest

import matome


def read(body):
    document = matome.Document("r", body)
    patterns = matome.find_patterns([document, matome.Document("s", body)])
    labels = [each.label for pattern in patterns for each in (pattern, *pattern.causes, *pattern.actions)]
    return matome.summarize_report(document).text, matome.report_card(document).texts(), labels


@pytest.mark.parametrize(
    ("body", "mark"),
    [
        (
            "【訓練】総合防災訓練。\n3階給湯室から出火し、職員1名が煙を吸って負傷した。初期消火に失敗し、入院患者40名を屋外へ避難させた。",
            "訓練",
        ),
        ("これは訓練です。サーバー室で火災が発生しました。", "訓練"),
        ("消防訓練を実施した。想定：厨房から出火し、1名が負傷。", "想定"),
        ("地下で漏水が発生しました。\n【訂正】先ほどの漏水は誤報でした。", "誤報"),
        ("もし気付かなければ、別の患者に輸血していた。", "もし"),
    ],
)
def test_what_did_not_happen_is_shown_as_such_and_not_counted(body, mark):
    summary, card, labels = read(body)
    assert mark in summary and mark in card["event"]
    assert labels == []


@pytest.mark.parametrize(
    ("body", "labels"),
    [
        ("消防訓練を実施した。放水中に隊員が転倒した。", ["隊員が転倒した"]),
        ("現象：ガス警報器が鳴った。\n原因：誤報だった。", ["ガス警報器が鳴った", "誤報だった"]),
        ("現象：油漏れ\n処置（予定）：シール交換", ["油漏れ"]),
        ("倉庫で火災が発生した。これは訓練ではありません。", ["倉庫で火災が発生した"]),
        ("入居者が転倒した。火災警報は誤報だった。", ["入居者が転倒した"]),
        ("もしやと思い確認したところ、水が漏れていた。", ["水が漏れていた"]),
        ("【予定外停止】ポンプが停止した。", ["ポンプが停止した"]),
        ("復旧予定：15時\nサーバーが停止した。", ["サーバーが停止した"]),
        ("内容：薬を配り忘れた。\n転倒歴：あり\n麻痺：なし", ["薬を配り忘れた"]),
        ("ベッドから転落した　意識障害　なし", ["ベッドから転落した"]),
        ("酸が漏れた。腐食が原因とみられた。だが場外への流出はなかった。", ["酸が漏れた", "腐食"]),
        ("トルエンが漏れ出し、床に広がった。", ["トルエンが漏れ出し"]),
        ("現象：足音がうるさいと苦情。", ["足音がうるさい"]),
        ("現象：熱中症により死亡", ["熱中症により死亡"]),
        ("点検もしないで運転したら、ベルトが切れた。", ["ベルトが切れた"]),
        ("■不具合内容と対策案\nポンプから油が漏れた。", ["油が漏れた"]),
        ("復旧予定：15時。ポンプから油が漏れた。", ["油が漏れた"]),
        ("現象：油が漏れた。火災の通報もあったが誤報だった。\n原因：－", ["油が漏れた"]),
        ("設定温度を高温→低温に変更したところ、製品が割れた。", ["製品が割れた", "低温に変更した"]),
        ("亀裂、変形、腐食の有無を点検", []),
        ("601より水漏れの連絡。", ["水漏れ"]),
        ("油漏れ→パッキン劣化→パッキン交換", ["油漏れ", "パッキン劣化", "パッキン交換"]),
        ("油漏れ パッキン劣化 パッキン交換", ["油漏れ", "パッキン劣化", "パッキン交換"]),
        ("主軸異音、軸受摩耗、軸受交換", ["主軸異音", "軸受摩耗", "軸受交換"]),
        ("油漏れ、シール交換", ["油漏れ", "シール交換"]),
        ("主軸から異音、ベアリング交換。", ["主軸から異音", "ベアリング交換"]),
        ("水が漏れていると連絡があった。", ["水が漏れている"]),
        (
            "1号機が停止した。ヒューズの劣化が原因で、ヒューズを交換した。",
            ["停止した", "ヒューズの劣化", "ヒューズを交換した"],
        ),
        ("現象：扉が外れた\n原因：ねじの緩み\n現象：照明不点灯\n原因：安定器故障", ["扉が外れた", "ねじの緩み"]),
    ],
)
def test_what_is_counted(body, labels):
    assert read(body)[2] == labels


@pytest.mark.parametrize("line", ["{}　{}", "・{}：{}"])
@pytest.mark.parametrize(("good", "bad"), [("OK", "NG"), ("○", "×"), ("異常なし", "要調整")])
def test_a_checklist_tells_the_item_that_failed(line, good, bad):
    items = [
        "油漏れ",
        "エア漏れ",
        "主軸異音",
        "カバー破損",
        "配線の焼損",
        "ベルト緩み",
        "クーラント量",
        "異常振動",
        "発煙",
        "ドレン詰まり",
        "ボルト折損",
        "表示灯の球切れ",
    ]
    summary, card, labels = read("\n".join(line.format(each, bad if "緩み" in each else good) for each in items))
    assert summary == card["event"] == line.format("ベルト緩み", bad).lstrip("・")
    assert labels == ["ベルト緩み"]


@pytest.mark.parametrize(
    "body",
    [
        "油漏れ　OK\n異音　OK\n破損　OK",
        "異音、振動、発熱ともに異常なし",
        "点検項目：漏水、腐食、異音\n結果：すべて異常なし",
    ],
)
def test_an_inspection_that_found_nothing_has_no_event(body):
    assert read(body)[1:] == ({}, [])


@pytest.mark.parametrize(
    ("rest", "cause"),
    [
        ("給油　なし", "給油"),
        ("摩耗が原因と思われた。しかし摩耗した軸受の在庫がなく、交換は翌日となった。", "摩耗が原因"),
    ],
)
def test_a_cause_is_not_lost_to_what_looks_like_a_denial_of_it(rest, cause):
    assert cause in read(f"軸受が焼き付いた。\n{rest}")[1]["cause"]


def test_a_field_of_nothing_but_asides_is_read():
    event = "搬送コンベアのベルトが蛇行してフレームに接触し、ラインが約30分停止したため、保全担当者が現場に急行して状況を確認した。"
    assert "蛇行" in read(f"{event}\n原因：（推定）（写真なし）")[0]
    assert matome.summarize_report(matome.Document("r", "1.、")).sentences == ()


def test_a_suspicion_that_was_ruled_out_is_no_cause():
    summary, card, labels = read(
        "4月1日10時、2号ポンプが停止した。軸受の焼付きが原因と思われた。しかし分解したところ軸受は正常だった。端子が緩んでいたので増し締めした。"
    )
    assert "端子" in card["cause"]
    assert "焼付" not in "".join([summary, *card.values(), *labels])
