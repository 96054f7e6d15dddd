"""The point is always there: the trouble with its worst consequence, and not the scene or the all-clear."""

import pytest

from summarizer.document import Document
from summarizer.report import report_card, summarize_report

ROUTINE = "".join(f"第{i % 40}工区で{i // 40}回目の巡回点検を行い、計器の指示値を記録した。" for i in range(1600))
SUPPORT_NOTE = """いつもお世話になっております。
昨日の更新の後から、請求書を印刷しようとすると画面が固まり、印刷できません。
java.lang.NullPointerException: Cannot invoke "Invoice.total()"
    at jp.example.billing.Printer.render(Printer.java:118)
    at jp.example.billing.Job.run(Job.java:42)
図1 エラーが出たときの画面
写真2 プリンターの設定画面
関連リンク
・印刷の設定を変更するには
・請求書のテンプレート一覧"""
CASES = {
    "a chain": (
        "冷却ファンの軸が摩耗して羽根がカバーに当たり、その破片で配線の被覆が傷つき、雨水が入って短絡して、制御盤の内部から出火した。",
        ["出火"],
        [],
    ),
    "an injury after a reason": (
        "正面玄関の自動ドアのセンサーが清掃されないまま汚れていたため、来客が通り抜ける途中でドアが閉まり、後ろにいた幼児が指を骨折した。",
        ["骨折"],
        [],
    ),
    "an all-clear last": (
        "資材置場から本社へ戻る途中のトラックが、県道のカーブで対向してきた乗用車と衝突して横転し、運転していた社員が頭を強く打って死亡した。乗用車の運転者にけがはなかった。",
        ["衝突", "死亡"],
        [],
    ),
    "a scene first and the hospital last": (
        "倉庫の屋根の補修中の災害。作業者は朝から１人でスレート屋根（高さ約６．５ｍ、勾配約１５度）の上で傷んだ板の張り替えをしていたところ、明かり取りの樹脂板を踏み抜き、土間に墜落したもの。病院に搬送されたが、３日後に死亡した。",
        ["踏み抜き", "墜落"],
        ["補修中の災害"],
    ),
    "a failed attempt before the blow": (
        "資材置場において、運転手が台車を門の外に止めて降り、守衛所で伝票を待っていたとき、台車が坂の下へ動き始めたため、守衛所を飛び出し台車の前で台車を止めようとしたところ止めきれず無人の台車にひかれ死亡したもの。",
        ["ひかれ", "死亡"],
        [],
    ),
    "a long description of the victim": (
        "非常階段で、５階から下の階に向かってほうきを使った踏み面の掃き掃除と雑巾を使った手すりの拭き掃除を行っていた作業者が、２階の踊り場で転倒して頭を打ったもの。死因は脳挫傷とのこと。",
        ["転倒", "頭を打った"],
        [],
    ),
    "both sides of a gap": (
        "廃材の置場において、袋を片付けていた作業者が重機の後ろに移動し、旋回した重機のカウンターウエイトと積み上げていた土留め用の砂を入れた大型の土のうとの間に胸部がはさまれた。",
        ["カウンターウエイトと", "はさまれた"],
        [],
    ),
    "what he died of": (
        "屋外で車両の点検をしていたところ、作業の継続が困難となり、ワゴン車に載せた発電機を稼働させたまま、車両後部のハッチバックドアを閉めて、車内で休憩していたところ、急性一酸化炭素中毒により死亡した。",
        ["中毒により死亡"],
        [],
    ),
    "a hedge after the full stop": (
        "夜間の舗装工事に使う資材を現場まで３回運び、作業が終わって会社に帰るため、県道を走行中、道路脇の花壇に接触した後、民家の塀に衝突した。（推定）運転していた作業者は、搬送先の病院で死亡した。",
        ["衝突した。（推定）"],
        ["（推定）運転"],
    ),
    "a person who is named again": (
        "作業者は小型の重機を運転し結束した部材をフックに掛けて吊り、約１５ｍ後退した後旋回して部材を下ろそうとしたところ、機体がバランスを崩して転倒し作業者の頭部がブームと配管との間に挟まれたもの。",
        ["挟まれた"],
        ["作業者は機体"],
    ),
    "a support note": (SUPPORT_NOTE, ["印刷できません"], ["java", "図1", "写真2", "一覧", "変更するには"]),
    "a needle in routine": (
        ROUTINE + "反応槽が爆発し、近くにいた作業員1人が死亡した。" + ROUTINE,
        ["爆発", "死亡"],
        ["巡回点検"],
    ),
    "a finding after an alarm": (
        "通常運転中の午前3時に排水ピットの水位高の警報が出た。運転員が現場を確認したところ、冷却水配管の溶接部に長さ約20mmの亀裂があり、水が漏れていた。外部への影響はない。",
        ["亀裂"],
        [],
    ),
}


@pytest.mark.parametrize(("body", "has", "lacks"), CASES.values(), ids=CASES)
def test_the_one_line_and_the_card_tell_the_event(body, has, lacks):
    document = Document("r", body)
    for text in (summarize_report(document).text, report_card(document).event.text):
        assert all(each in text for each in has), text
        assert not any(each in text for each in lacks), text


@pytest.mark.parametrize(
    ("body", "has", "lacks"),
    [
        (
            "倉庫の二階で棚の整理をしていた作業者が、手すりのない開口部から一階の土間に墜落し、腰と左足を骨折して負傷した。作業者は病院で治療を受けていたが、2週間後に死亡した。",
            ["墜落", "死亡"],
            [],
        ),
        (
            "作業者は朝から屋外で資材の片付けをしていたが、昼前に気分が悪くなり、日陰に座り込んだ。その際は、受け答えもできていたが、夕方に容体が悪化し、熱中症により死亡した。",
            ["熱中症により死亡"],
            [],
        ),
        (
            "営業所で朝の打合せを終えて配達の準備をしていた作業者が、車庫で胸の痛みを訴えて倒れ、搬送先の病院で死亡した。死因は心筋梗塞。",
            ["心筋梗塞"],
            [],
        ),
        (
            "足場の解体工事において、最上段の作業床の上で、外した部材をまとめて束ねた単管を下ろそうとした作業者が、単管とともに約6m下の地面まで墜落した。作業者は入院して治療を続けていたが、数か月後に死亡した。",
            ["墜落"],
            [],
        ),
        (
            "作業者が通路で台車にぶつかり、尻もちをついて腰を強く打った。搬送された病院で大腿骨骨折と診断され、6日後に手術を受ける予定で入院したが、2日後に骨折箇所の内出血が悪化し、出血性ショックにより死亡した。",
            ["台車にぶつかり", "死亡"],
            [],
        ),
        (
            "大型トラックが渋滞に気付かず、ほとんど減速しないまま最後尾の乗用車に追突し、計4台が関係する多重衝突となった。この事故により、乗用車の後部座席にいた同乗者1名が死亡し、3名が重軽傷を負った。",
            ["衝突"],
            ["3名が重軽傷"],
        ),
        (
            "3日6時40分頃、川に魚が浮いていると漁協の組合員から通報があり、保健所の職員が7時50分に現地へ到着して、フナなど約600匹が死んでいるのを確認した。",
            ["600匹"],
            ["6時40分"],
        ),
        (
            "青葉新聞によると、20日午後1時40分頃、青葉市の木造の倉庫から出火し、全焼する火災があった。消防が当時の詳しい状況を調べている。",
            ["倉庫から出火"],
            ["青葉新聞"],
        ),
        (
            "夜間工事の車線規制を解くため、荷台の後ろに付けた足場に乗ってコーンを回収していたところ、コーンを２つ回収したところで作業者が転落した。トラックは徐行しながら後進していたため、右後部のタイヤで轢かれたため死亡したもの。",
            ["転落", "死亡"],
            [],
        ),
    ],
    ids=[
        "a death after an injury",
        "a sentence that opens by pointing back",
        "a note",
        "a verb in a description",
        "a death after a long treatment",
        "no toll without its dead",
        "no time of another clause",
        "no filler",
        "an occasion within a clause",
    ],
)
def test_the_one_line_gathers_the_trouble_from_its_sentences(body, has, lacks):
    text = summarize_report(Document("r", body)).text
    assert all(each in text for each in has), text
    assert not any(each in text for each in lacks), text


def test_a_trouble_that_stops_at_a_verbal_noun_is_pruned_as_one_that_took_place():
    def line(body):
        return summarize_report(Document("r", body), max_chars=25).text

    assert line("雨どいを修理しようと脚立に上ったところ、作業者が足を滑らせて約2m下の地面に転落。").endswith(
        "地面に転落。"
    )
    assert line("通電したままの制御盤の端子に濡れた手で触れると、作業者が感電。") == ""


def test_neither_of_two_guesses_is_shown_alone():
    body = "作業者は、冷蔵庫の奥にある木製の棚に登って布を外していた際に、棚から墜落し、あるいは棚から下りた後に、床で転倒したものと推測される。"
    texts = {summarize_report(Document("r", body), max_chars=budget).text for budget in range(15, 66)} - {""}
    assert texts
    assert all("墜落し、あるいは" in text and "転倒" in text for text in texts)


def test_a_clause_that_points_back_is_shown_only_after_what_it_points_at():
    body = "作業者は朝から屋外で資材の片付けをしていたが、昼前に気分が悪くなり、日陰に座り込んだ。その際は、受け答えもできていたが、夕方に容体が悪化し、熱中症により死亡した。"
    texts = {summarize_report(Document("r", body), max_chars=budget).text for budget in range(25, 70, 3)}
    assert any("死亡" in text and "その際" not in text for text in texts)
    assert all("座り込んだ" in text for text in texts if "その際" in text)


@pytest.mark.parametrize("case", ["a chain", "an injury after a reason"])
def test_no_budget_ends_a_chain_before_its_worst_consequence(case):
    body, (worst,), _ = CASES[case]
    texts = {summarize_report(Document("r", body), max_chars=budget).text for budget in range(20, 70)}
    assert len(texts) > 1
    assert all(worst in text for text in texts - {""})


@pytest.mark.parametrize(
    "body", ["・測定値：" + "12:30 21.5℃、" * 400, "1234567890" * 3900], ids=["readings", "digits"]
)
def test_a_run_of_figures_is_never_parsed(body, monkeypatch):
    monkeypatch.delattr("summarizer.pruning.prunable.read_phrases")
    assert summarize_report(Document("r", body)).reason
    assert report_card(Document("r", body)).event is None


def summaries(body, budgets):
    return {summarize_report(Document("r", body), max_chars=budget).text for budget in budgets} - {""}


def test_a_long_cause_never_displaces_the_event():
    body = (
        "受付No.5531　卓上型の測定器　使用9年\n症状：電源を入れて数分で勝手に再起動を繰り返す。\n"
        "所見：当方でも再現。5V系のリップルが600mVあり、電源基板の電解コンデンサ2個が膨らんで容量抜け（経年劣化）。\n"
        "処置：電源ユニット交換。"
    )
    shown = summaries(body, range(30, 70))
    assert shown
    assert [text for text in shown if "再起動を繰り返す" not in text] == []


def test_a_reported_trouble_is_not_cut_down_to_the_reply():
    body = (
        "3日の夕方、快速列車の3号車で天井から水が垂れ、お客様の上着とかばんを濡らしたとのお申し出について、"
        "車両基地での確認が終わりましたのでご報告いたします。"
    )
    shown = summaries(body, range(20, 75))
    assert shown
    assert [text for text in shown if "濡らした" not in text] == []


def test_a_charge_that_does_not_fit_leaves_what_was_done_about_it():
    body = (
        "港町の水産加工場で、工場長が安全装置の外れた切断機を新人の従業員に使わせ、右手の指を切断する大けがを負わせたとして、"
        "港町労働基準監督署は8日、加工場を運営する青葉水産を労働安全衛生法違反の疑いで書類送検した。従業員は入院中。"
    )
    assert summaries(body, [35]) == {"港町労働基準監督署は青葉水産を労働安全衛生法違反の疑いで書類送検した。"}
    shown = summaries(body, range(35, 50))
    assert [text for text in shown if "書類送検" not in text or "使わせ" in text or "入院" in text] == []
