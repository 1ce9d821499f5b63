"""How unlikely a word is as a European or a Chinese name, in rough bits.

The same bytes are often valid in Windows-1252, GBK and Big5. General detectors need sentences;
a score sheet has a few names, so this knows what names look like.
"""

import unicodedata

_ASCII_COST = 4.5

_SURNAMES = frozenset(
    "王李张刘陈杨黄赵吴周徐孙马朱胡郭何林高罗郑梁谢宋唐许韩邓冯曹彭曾肖田董潘袁蔡蒋余于杜叶程"
    "魏苏吕丁任卢姚沈钟姜崔谭陆范汪廖石金韦贾夏付方邹熊白孟秦邱侯江尹薛闫段雷龙黎史陶贺毛郝顾"
    "龚邵万覃武钱戴严欧莫孔向常汤康易乔赖文洪庄萧游詹施柯翁颜温纪简连古傅涂阮童卓蓝倪俞殷葛"
    "張劉陳楊黃趙吳孫馬羅鄭謝許韓鄧馮蔣葉蘇呂盧鍾譚陸韋賈鄒龍賀顧龔萬錢嚴歐湯喬賴莊蕭顏溫紀簡"
    "連藍阿小老"
)
# Given names, then the words of records and sheets.
_COMMON = _SURNAMES | frozenset(
    "伟芳娜秀英敏静丽强磊军洋勇艳杰娟涛明超兰霞平刚桂华建国志玉萍红玲芬燕彬鹏辉晓东海波宁婷雪"
    "慧浩宇欣怡子涵轩梓诗雨佳嘉俊豪美淑惠雅宏家宗冠承柏彦翰信德正荣清春梅凤云珍莉琴兵峰斌亮成"
    "飞鑫凯健晨阳博思琪瑞祥福生永庆新立中天大安心如君仁义智良光永世伯叔姐哥妈爸爷奶婆公姨弟妹"
    "珠月香花菊娥贞真仪萱颖莹洁丹倩琳晶瑶璐佩珊筱芸蓉薇菁雯婉钰郁宜品妤庭廷哲铭维伦伟源泽睿皓"
    "昊毅诚贤达雄昌进胜忠坤辰恩茂裕振士益昆山水木青松龄爱利兴民学朝元一三靖育盈秋素碧丰翔威政"
    "偉靜麗強軍艷傑濤蘭剛華國紅鵬輝曉東寧軒詩彥榮鳳雲飛凱陽慶義媽爺貞儀穎瑩潔瑤鈺銘維倫澤誠賢"
    "達進勝齡愛興學豐"
    "黑桃心方块塊片草姓名字序号號编編选選手玩员員轮輪次回合桌局分数數得日期规規则則比赛賽结結果"
    "计計总總捡撿点點第会會"
)
_CHINESE_MARKS = frozenset("，、：；。（）！？＃／．×　“”‘’·‧—…")

_ACCENTED = frozenset("áàâãäåæçéèêëíîïñóôõöøúüýßš")
_EUROPEAN_MARKS = frozenset("’‘“”–—×…€£°´·«»\xa0")


def european_cost(word: str) -> float:
    cost = 0.0
    for before, letter, after in _neighbours(word):
        if letter.isascii():
            cost += _ASCII_COST
        elif letter.isalpha() and letter not in "ªºµƒˆ":
            cost += 7 if letter.lower() in _ACCENTED else 10
        else:
            cost += 8 if letter in _EUROPEAN_MARKS else 16
        if not (before + letter).isascii():
            cost += 4 * (not before.isascii() and not letter.isascii())
            cost += 9 * (before.islower() and letter.isupper())
            cost += 7 * (before.isupper() and letter.isupper() and after.islower())
            cost += 3 * (not before and letter.islower())
    return cost


def chinese_cost(word: str, *, traditional: bool) -> float:
    cost = 0.0
    for before, letter, after in _neighbours(word):
        if letter.isascii():
            cost += _ASCII_COST
        elif letter in _CHINESE_MARKS or "０" <= letter <= "ｚ":
            cost += 7
        elif _is_han(letter):
            cost += _han_cost(letter, traditional)
            cost -= 3 * (letter in _SURNAMES and not _is_han(before))
            cost += 3 * (not _is_han(before) and not _is_han(after))
            cost += 6 * sum(near.isascii() and near.isalpha() for near in (before, after))
        else:
            cost += 30 if unicodedata.category(letter).startswith("C") else 20
    return cost


def is_chinese_name(word: str) -> bool:
    return 2 <= len(word) <= 4 and word[0] in _SURNAMES and all(map(_is_han, word))


def is_gibberish(word: str) -> bool:
    """For a word with no ASCII in it: it mixes scripts, or is nothing but accented letters."""
    scripts = {unicodedata.name(letter, "?").split()[0] for letter in word}
    return len(scripts) > 1 or not scripts <= {"CYRILLIC", "GREEK", "ARMENIAN", "HEBREW", "ARABIC"}


def _neighbours(word: str) -> list[tuple[str, str, str]]:
    return list(zip(["", *word[:-1]], word, [*word[1:], ""], strict=True))


def _is_han(letter: str) -> bool:
    return "一" <= letter <= "鿿"


def _han_cost(letter: str, traditional: bool) -> float:
    """GB 2312 and Big5 each list their everyday characters first, so no table is needed."""
    code = letter.encode("big5" if traditional else "gb2312", "ignore")
    if letter in _COMMON:
        return 9 if code else 12
    if not code:
        return 21
    return 14 if code < (b"\xc6\x7f" if traditional else b"\xd7\xfa") else 18
