"""A table whose names share long beginnings and endings, as a survey's do."""

import numpy as np

ENGLISH = (
    "How satisfied are you with the {} (2023)",
    ("price of the product", "speed of the delivery", "friendliness of our staff"),
    ("Which of these best describes where you live?", "Date of your most recent order with us"),
    ("In a large city of more than a million people", "In a large city of under a million people"),
    ("Would definitely recommend us to a friend", "Would definitely not recommend us to a friend"),
)
CHINESE = (
    "请问您对本公司{}的总体满意程度如何（2023年）",
    ("产品价格", "配送速度", "员工服务态度"),
    ("以下哪一项最符合您目前的居住情况", "您最近一次在本公司下单的日期"),
    ("居住在人口超过一百万的大城市", "居住在人口不足一百万的大城市"),
    ("一定会向亲朋好友推荐本公司的产品", "一定不会向亲朋好友推荐本公司的产品"),
)


def write_survey(path, words=ENGLISH):
    question, topics, others, places, classes = words
    random = np.random.default_rng(0)
    lines = [",".join([*map(question.format, topics), *others, "label"])]
    for _ in range(120):
        marks, place, day = random.uniform(1, 9, 3).round(1), random.integers(2), random.integers(300)
        score = marks.sum() / 2 + 2 * place + day / 100 + random.normal()
        date = np.datetime64("2023-01-01") + day
        lines.append(",".join([*map(str, marks), places[place], str(date), classes[int(score < 10)]]))
    path.write_text("\n".join(lines), encoding="utf-8")
    return path
