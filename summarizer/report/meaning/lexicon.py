"""The closed classes of words that the rules name. Patterns match normalized (NFKC) text."""

import re


def _any_of(words: str) -> str:
    return "(?:" + "|".join(words.split()) + ")"


def containing(words: str) -> re.Pattern[str]:
    return re.compile(_any_of(words))


def ending_in(words: str) -> re.Pattern[str]:
    return re.compile(_any_of(words) + "$")


def exactly(words: str) -> re.Pattern[str]:
    return re.compile("^" + _any_of(words) + "$")


# Verbs that have become particles. The treebanks disagree on whether they start a bunsetsu.
POSTPOSITION = re.compile(
    "(?:に"
    + _any_of(
        "よると よれば よりますと よって より よる ついて つき 対して 対し 対する 関して 関し 関する おいて おける"
    )
    + "|に"
    + _any_of(
        """伴い 伴って 伴う 基づいて 基づき 基づく かけて かけ 亘り わたり わたって 渡り 向けて 向け とって 反して
        際して あたり"""
    )
    + "|を"
    + _any_of("通じて 通じ 巡り 巡って 巡る めぐり めぐって めぐる もって はじめ")
    + "|と"
    + _any_of("して ともに 共に いう いった")
    + ")(?:は|も|の)?$"
)

INFLECTED = frozenset(["動詞", "形容詞", "助動詞"])
NEGATIONS = frozenset(["ない", "無い", "ず", "まい", "無し"])

# Nouns that mean little, or something else, without the words before them.
DEPENDENT_NOUN = re.compile(
    "^"
    + _any_of(
        """こと 事 もの 物 ため 為 ところ 所 はず わけ 訳 つもり まま よう 様 とおり 通り ほう 方 うち 内 中 なか 際
        時 とき 頃 ころ 後 あと 前 間 上 うえ 下 もと 先 側 横 隣 奥 裏 外 他 ほか 末 度 たび 分 点 面 件 旨 由 次第
        限り 形 かたち 声 話 噂 案 数 量 率 額 値 差 人 者 父 母 妻 夫 兄 弟 姉 妹 娘 沖 の"""
    )
    + "$|"
    + _any_of(
        """以外 以上 以下 以降 以来 以内 同士 疑い ^容疑 おそれ 恐れ 可能性 見込み 見通し 予定 方針 意向 考え 模様
        様子 状態 状況 場合 必要 危険性? 懸念 傾向 見方 動き 結果 影響 原因 理由 目的 条件 前提 内容 対象 方法 程度
        範囲 割合 関係 一環 一つ ひとつ 一人 一部 半分 全体 大半 多く 部分 ^付近 ^周辺 近く 直後 直前 途中 最中 現在
        時点 段階 代わり 反面 一方 違い 情報 事実 発言 報道 主張 指摘 記録 経験 計画 観点 中心 タイプ トラブル 騒ぎ
        ケース 主人公 続編
        長男 長女 次男 息子 家族 遺族 両親 後任 前身 相手 自宅 本社 支社 支店 法人 子会社 親会社 関係者
        責任者 担当者 ^自分(?:自身)? ^[東西南北]+部? ^[社会所署]長 [部課]長 ^[社職店]員 版"""
    )
    + "$"
)

# Words that confine a claim to something less than real, or to a part.
_UNREAL = """架空 仮[のに想] 模擬 想定 予想 推定 訓練 演習 夢 シミュレーション 劇中 作中 ゲーム内
    (?:テスト|試験|検証|開発)(?:環境|用)"""
UNREAL = containing(_UNREAL)
PARTIAL = containing(
    f"""{_UNREAL} 一部 他の ほかの 別の 残り ほとんど 殆ど 大半 大部分 多く 半数 半分 少数 特定 任意 以外 唯一 だけ のみ
    除[くきい] 限[りっるら定] 偽(?!.*(?:容疑|疑い)で) 暫定 見かけ 自称 いわゆる 一時的 部分的 当初 本来 従来
    将来 来[年月週]の 明日の 版$ 試験的 試しに"""
)
# Words that set a thing apart from the usual or the proper one, which in a report is the point.
DEPARTURE = containing(
    """誤[っりる] 間違 無[断資免許] 未[^明来満] なし[でにの]$ 期限切れ 不[正良適要] [規想]定外 規格外 ^古い 中古
    (?:改[訂定]|変更|交換|対策|修正)[前後]の 予備の 代[替用] 異なる ^違う ^同じ ^[左右][側手足眼目]?の
    (?:稼働|運転|通電|回転)中の"""
)
# Words that say how many or how nearly.
QUANTIFIER = containing(
    """全て すべて 初の$ 全[^国日米英] 各[^地] 毎[^日] ほぼ 複数 約[0-9] およそ 少なくとも 最[大小高低多初後] 平均 合計
    以上 以下 未満 以内 以降 程度 ^次の ^前の ^元の ^旧 [0-9][人名件個台本枚回円] までの$
    [0-9](?:[かヶケカヵ]月|[日週年時]間)"""
)
EACH = re.compile("それぞれ|いずれも|どちらも")
# What a figure is a figure of.
MEASURE = ending_in("[率数量額値費価] 売上高 残高 [気水室]温 [温湿速濃精]度 価格 圧力 寸法 人口 シェア 歩留ま?り 寿命")
RESTRICTION = containing("だけ のみ しか[^し] しか$ 以外 除[くきい] 限[りっるら] に限定")

# Predicates true only of the whole of what is named: stopping the night shift is not stopping the plant.
TOTAL_PREDICATE = containing(
    """停止 休止 中止 禁止 廃止 解除 中断 運休 欠航 閉鎖 封鎖 撤退 撤去 終了 完了 再開 復旧 解消 回収 廃棄 廃却 免除
    許可 承認 解禁 省略 制限 規制 見合わせ 見送 取りやめ 取り消 止[まめ] やめ 終[えわ] 省[いきく] 防[いぎぐ止] 避け
    控え 拒[否んみむ] 否[定認] 合格 正常 一致 満た 不要 不可 不能 困難 未[^明来満] 不足 欠[いかくけ] 怠 忘れ 義務"""
)
# What is first or best is so only within the stated field.
RANKING = containing(
    "初めて 初[のとだで] 初$ 最も 一番 最[大小高低多少速長短悪古新年] [0-9]位 首位 トップ 唯一 ぶり 連続"
)
ALL_CLEAR = containing("範囲内 基準内 規格内 公差内 正常 良好 無事")
OBLIGATION = containing("なら[なず] なりませ いけ[なま] べき べから ください 下さい 禁止 厳禁 こと$ お願い")

# Endings that pass on someone's words or a guess, whatever their own tense.
HEARSAY = ending_in(
    """という と言う といいます そうだ そうです とのこと とのことだ とのことです らしい らしいです 模様 模様だ
    模様である とみられ(?:る|ます|ている) と見られ(?:る|ます|ている) とされ(?:る|ます|ている) ようだ ようです"""
)
# Anything that makes the words before it less than a plain statement of fact.
HEDGE = containing(
    """という と言 とい[いわっ] そう[だで] とのこと らし[いく] 模様 よう[だで] と[み見]られ と[み見]て とされ として
    とし$ 疑い 容疑 可能性 おそれ 恐れ かもしれ だろう でしょう はず 見込 見通 予定 想定 噂 うわさ 誤報 訓練 虚偽 嘘"""
)
FUTURE = containing("今後 将来 来[年月週春季] 明日 次回 近く$ までに[はも]")
SUPPOSITION = re.compile("(?:(?<!によれ)ば|たら|なら)$|場合")
SOURCE = ending_in(
    "によると によれば によりますと (?:^|の)(?:話|説明|申告|証言|言い分|記憶|見立て)では の発表として の話として"
)
PRESS = containing(
    """新聞 通信 日報 新報 放送 テレビ ニュース スポーツ スポニチ 報知 各報道 各社 報道機関 各紙 タイムズ ドットコム
    オリコン ウィキ NHK BBC CNN AFP ロイター ブルームバーグ 時事 共同 朝日 読売 毎日 産経 日経 (?i:news) (?i:[.]com)
    (?i:media|press|times|post) 報じた 伝えた 報道によ スポーツナビ NNN JNN FNN ANN TBS"""
)
OBSERVATORY = containing("気象庁 気象台 ハリケーンセンター 地質調査所 天文台 公式サイト")
SPEECH = containing(
    "発表 明らか 述べ 語[っり] 話[しす] 伝え 報[じ道告] 説明 表明 主張 指摘 [みし]て 判断 認[め定] 決[め定] 答え"
)
RUMOUR = containing("一部 地元 複数 週刊 未確認 関係者 筋 取材 調査 予[想測報] 試算 として")

CONDITION_NOUN = containing(
    """場合 (?:とき|時|際|間|うち|限り|かぎり|次第|以上|たび|度|まま|前|後|あと|うえ|上)(?:に|で)?(?:は|も)?$
    条件[でにと] 前提[でにと]"""
)
REASON = ending_in("ため ために 為 ので 結果 影響で 受け 受けて に伴い に伴って ことから ことで せいで おかげで")
WORD_CAME = re.compile("(?:意見|予報|指摘|要望|連絡)が(?:[^をはが]+から)?(?:出|あっ)た(?:ため|ので)$")
BACKGROUND = exactly("中 なか")
# Adjuncts that comment on the statement and take no part in it.
COMMENT = ending_in("に反して")
ADDRESS = ending_in("に対して に対し を理由に を中心に とともに と共に ^理由に")
DIRECTIVE = containing("指示 要請 依頼 命[じ令] 求め 義務 禁[じ止] 許可 勧告 お願い 呼びかけ")
INTENTION = re.compile("(?:予定|計画|はず|つもり|手順|決まり)(?:だっ|でし|であっ)")
COUNT = exactly("(?:約|およそ|計)?[0-9][0-9,万億]*[個台本枚件点箱袋缶]")
SCORE = re.compile("[0-9]+[-対][0-9]+")
AGREEMENT = containing("合意 一致 知られ 有名 決着")
MANNER = containing(
    """^[無不未非] 無[償料断人許] 故意 独断 素手 口頭
    有[償料] [手自]動 条件 限定 比 [年月週日時]間 平均 合計 [0-9](?![0-9]*(?:[回戦期m号次丁階]|kg級))
    名[目義] 形 予定 前提 状態 単独 共同"""
)
MEANS = ending_in(
    "により によって に基づいて に基づき を通じて を通じ に向けて に向け を巡り を巡って をめぐり をめぐって"
)

FACILITY = ending_in("工場 倉庫 ライン 号機 [部課係室] 本社 支店 取引先 [社市県構場]内")
BRANCH = ending_in("工場 本社 支[社店] [営事]業所")
PLACE_OR_OCCASION = ending_in(
    """[都道府県市区町村郡国州島港駅湾沖海山川湖] 地方 地区 地域 各地 付近 周辺 近く [市県都国町構場店室屋機社]内
    [路海線]上 工場 倉庫 現場 会場 球場 競技場 競馬場 劇場 病院 学校 大学 施設 ホテル センター ホール ドーム
    スタジアム 公園 [会本旅]館 自宅 本社 本部 支部 地裁 高裁 交差点 踏切 道路 店 会 会議 会見 式 式典 演説 講演 試合
    戦 点検 検査 調査 調べ 取材 イベント 番組 インタビュー ブログ サイト ツイッター 掲示板 紙面 朝刊 声明 事件 事故
    訴訟 裁判 席 席上 問題 様子 容疑 疑い 口調 表情 笑顔"""
)
# Where a thing is made known.
TELLING = ending_in("会見 会議 [総理]事?会 委員会 発表 取材 調べ 調査 声明 ブログ サイト ホームページ 報告書?")
SITE = ending_in(
    """[市区町村] [市区町村]内 丁目 沖 付近 上 駅 港 店 工場 倉庫 住宅 民家 アパート マンション ホテル 交差点 踏切
    [国県市]道"""
)
ADDRESS_END = ending_in("[市区町村] [市区町村郡][一-鿿]{0,3}[^役所庁立校院館場署局駅店線港園宅道会所] 丁目")
TOOK_PLACE = re.compile("行な?われ|開かれ|開催され|実施され|起[きこ]|発生し|あっ?[たる]$")
# Nouns that take a case as a verb does: 本社に出向中の.
VERBAL_GENITIVE = ending_in("[一-鿿]{2}中の 在住の 所属の 勤務の")
EXISTS = exactly("いる いた います いました")
INCIDENT = containing("事件 事故 トラブル 騒ぎ 一幕")
INQUIRY = ending_in("点検 検査 調査 監査 巡回 測定 会議 会見 朝礼 弁論 打ち?合わ?せ 番組 インタビュー 記事 イベント")

_CLOCK = _any_of(
    """[0-9]{4}年 (?:平成|令和|昭和)[0-9元]+年 [0-9]+月 [0-9]+日 [0-9]+時(?:[0-9]+分|半)? [0-9]+:[0-9]+
    [今昨去同翌前][年日月夜] 先[日月週] 今[週朝回] 本日 このほど このたび この[日度] 午前 午後 正午 未明 早朝 深夜
    夕方 [朝昼夕夜] [上中下]旬 現地(?:時間)? 日本時間 [一-鿿]{0,5}(?:夏時間|標準時) [0-9]+秒
    [月火水木金土日]曜日? 昨[晩朝] 先ほど
    [一二三四五六七八九十]+月 年[末始]"""
)
POINT_IN_TIME = re.compile(f"^(?:{_CLOCK}の?)*{_CLOCK}(?:ごろ|頃|過ぎ|すぎ|付け?で?)?に?$")
OPENING_DATE = re.compile(f"(?:{_CLOCK})*[0-9]+(?:日|時(?:[0-9]+分)?)(?:午[前後]|未明|[朝夜])?(?:ごろ|頃)?")
# Predicates whose date is their complement: the date to which a thing was moved.
DATED_PREDICATE = containing(
    """延[期長び] 変[更えわ] 決[定まめ] ^な[っりる] ^し[たてま] 繰り 前倒 設定 予定 定め 迫 ずれ さかのぼ 遡 早め
    遅ら ^続[いき] 先立 ^次[いぐ] 比べ 至[っりる] ^入[っり] 合わせ"""
)
PART_OF_A_PERIOD = exactly(
    "[春夏秋冬朝昼夜晩] [上中下初]旬 [前後]半 午[前後] 夕方 深夜 未明 暮れ 連休 [月火水木金土日]曜日?"
)
DEICTIC_GENITIVE = exactly("今回 今度 昨[日夜晩年] 先[日週月] 本日 今[日朝週月年] 同日 この日 [0-9]+日")

# Adverbs and adjectives that only colour an event that took place.
COLOURING = exactly(
    """強く 激しく 厳しく 詳しく 正式に 新たに 改めて あらためて すでに 既に 実際に 実は なんと 何と まさに 突然
    突如 急きょ 急遽 早速 さっそく ただちに 直ちに すぐに 速やかに 丁寧に 慎重に 念入りに しっかり しっかりと 無事
    無事に ついに 遂に ようやく やはり もちろん 相次いで 見事 見事に とても 非常に 大変 本当に 盛大に 大きな 強い
    激しい 有名な 人気の"""
)
# Connectives after which the sentence is as true alone.
CONNECTIVE = exactly(
    """また なお 尚 さらに 更に そして しかし だが でも ところが 一方 一方で 他方 ちなみに そこで さて ところで
    しかも それでも 加えて このため そのため その結果 この結果 これにより これを受け これを受けて これに伴い その後
    このほか そのほか その他 したがって 従って よって つきましては つまり 実は まず 続いて しかしながら それから
    次に 冒頭 結局 結論として"""
)
ANAPHOR = re.compile(
    "^(?:[こそあ](?:の|れ|こ|ちら|んな|う[しい])|彼|同(?![時士様意盟行居僚期点率一級志伴情])|両[者社氏国名]|"
    "当該|上記|前述|前者|後者|うち|いずれ|残[りる]|翌|あくる|(?:大半|半数|大部分)[がは]|"
    "約?[0-9]+(?:[日年分]|[かヶケカヵ]月|[時週]間)後)"
)

TITLE = re.compile(
    "..(?:氏|さん|くん|君|ちゃん|容疑者|被告|受刑者|死刑囚|選手|投手|騎手|監督|親方|大統領|首相|国王|知事|議員|教授|将軍)ら?$"
)
# What follows a family name to make it a way to refer to someone.
OFFICE = re.compile(
    "[前元副]?(?:氏|さん|容疑者|被告|選手|[投捕]手|[内外]野手|騎手|監督|"
    "大統領|知事|議員|教授|総裁|[一-鿿]{1,4}[長相]|.{1,5}大臣)"
)
LEGAL_FORM = containing("株式会社 有限会社 (?:独立行政|国立大学|一般[社財]団|公益[社財]団|学校)法人")
KIN = re.compile("一人|[長次三][男女]|息子|[妻夫娘父母兄弟姉妹][・、]")
NUMBERED = re.compile("[^0-9第][0-9]+号機?$|.第[0-9]+号$")
ONE_QUOTATION = re.compile("[「『][^「」『』]+[」』]")
# A sentence that ends in one of these nouns tells a result, though it has no tense.
OUTCOME = ending_in("優勝 勝利 [完圧快大連][勝敗] 敗退 発生 死亡 死去 逮捕 判明 達成 出火 炎上")
# What befalls, and so cannot be planned or ordered.
UNPLANNED = ending_in(
    """発生 判明 発覚 死亡 死去 負傷 骨折 出火 炎上 [全半]焼 爆発 噴火 倒壊 崩落 沈没 墜落 転[落倒覆] 落下 脱[落線]
    [衝追激]突 故障 [破折焼]損 流出 優勝 勝利 敗退 [当落]選 受賞 逮捕"""
)
# Short nouns that still name something when they stand alone.
SELF_EVIDENT = exactly(
    "男 女 男性 女性 少年 少女 男児 女児 夫婦 住民 病院 工場 倉庫 住宅 民家 列車 火災 地震 爆発 警察 政府"
)
NEWS_PREDICATE = ending_in("(?:発売|発表|開催|公開|登場|提供|開始|配信|放送|出演|獲得)(?:する|します|され(?:る|ます))?")
POSITION = ending_in(
    """監督 選手 投手 [社会部所]長 代表 俳優 女優 歌手 作家 タレント 議員 大臣 首相 大統領 教授 大手 会社 グループ
    店 チーム 馬 家 局 メーカー ファンド クラブ 企業 サイト 番組 警部補? 巡査長? [課係]長 役 教皇 力士 教諭 医師 記者"""
)
ORGANIZATION = re.compile(
    "...(?:協会|連盟|機構|財団|委員会|銀行|大学|株式会社|製作所|工業|電機|電力|鉄道|航空|自動車|県警|府警)$"
)

# Remarks in parentheses that give another name for what precedes them, and nothing more.
GLOSS = re.compile(
    r"""(?x)^(?:
      .*(?:UTC|JST|GMT|日本時間|現地時間|標準時|夏時間).* | [月火水木金土日祝・]+(?:曜日?)?
    | 笑 | (?:写真|画面|図)[0-9]*
    | (?:以下|本名|本社|本部|通称|略称|愛称|英語?|原題)[:・、「『].* | 以下同様? | (?:当時)?[0-9]{1,3}歳.{0,15}
    | .{1,12}[都道府県市区町村] | [ぁ-ん]+・[ぁ-ん・]+ | (?:平成|令和|昭和)[0-9元]+年
    )$"""
)
CAVEAT = containing(
    """除 のみ だけ 以外 限 場合 ただし 但し 予定 見込 推定 暫定 速報 仮 未 不 非 無 な[いしく] ず 税 案 疑 旧 NG OK
    中止 以上 必"""
)
