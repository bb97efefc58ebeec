from dataclasses import replace

import pytest

import id3
from id3.tutor.homework.roster import read_roster

TWO = [("007", "张三"), ("012", "李四")]
NAMES = [("张三", ""), ("李四", "")]


@pytest.mark.parametrize(
    ("text", "students"),
    [
        ("007,张三\n012,李四", TWO),
        ("点名册\n序号,姓名,班级,学号\n1,张三,1班,007\n2,李四,1班,012", TWO),
        ("序号,学生学号,学生姓名,联系电话\n1,007,张三,13812345678\n2,012,李四,15987654321", TWO),
        ("家长姓名,手机号码,姓 名,*学号/工号\n张大,13812345678,张三,007\n李大,15987654321,李四,012", TWO),
        ("1,男,张三,13812345678,007,计科1班\n2,女,李四,15987654321,012,计科2班", TWO),
        ("ID,学号,姓名\n1,007,张三\n2,012,李四", TWO),
        ("学号,姓名,备注\n007,张三,——\n——,——,——\n012,李四,重修", TWO),
        ("学生名单\n007 张三\n012 李四", TWO),
        ("007张三\n012李四", TWO),
        ("007,——\n012,李四", [("007", ""), ("012", "李四")]),
        ("学生名单\n张三\n李四", NAMES),
        ("2027级1班名单\n姓名\n张三\n李四", NAMES),
        ("张三、李四", NAMES),
        ("姓名,联系电话\n张三,13812345678\n李四,13812345679", NAMES),
        ("张三,13812345678\n李四,15987654321", NAMES),
        ("19010203001,张三\n19010203002,李四", [("19010203001", "张三"), ("19010203002", "李四")]),
        ("1 20270001 张三\n2 20270002 李四", [("20270001", "张三"), ("20270002", "李四")]),
        ("Li Ming\nLi Hua", [("Li Ming", ""), ("Li Hua", "")]),
        ("Class list\nLi Ming\nLi Hua", [("Li Ming", ""), ("Li Hua", "")]),
        (
            "001 Ann Lee\n002 Bob de Vries\n003 Cy",
            [("001", "Ann Lee"), ("002", "Bob de Vries"), ("003", "Cy")],
        ),
        (
            "First name,Last name,ID number,Email address\nAnn,Lee,s01,a1@x.test\nBo,Wu,s02,b2@x.test",
            [("s01", "Ann Lee"), ("s02", "Bo Wu")],
        ),
        ("010,生10\n011,生11", [("010", "生10"), ("011", "生11")]),
        ("01,Student One\n02,Student Two", [("01", "Student One"), ("02", "Student Two")]),
        ("007", [("007", "")]),
        (
            "XX大学学生名单,,,\n课程：机器学习,,教师：王老师,课程号：CS301\n序号,学号,姓名,性别\n1,007,张三,男\n2,012,李四,女",
            TWO,
        ),
        ("学号,姓名,学号,姓名\n007,张三,012,李四", TWO),
        ("学号,姓名\nStudent ID,Name\n007,张三\n学号,姓名\n012,李四\n合计,2人\n教师签字：,", TWO),
        ("学号,姓名,导师姓名,姓名拼音\n007,张三,王强,Zhang San\n012,李四,赵刚,Li Si", TWO),
        ("Student,ID,SIS User ID\nPoints Possible,,\n张三,88123,007\n李四,88124,012", TWO),
        ("名字,姓氏,学号\n三,张,007\n四,李,012", [("007", "张 三"), ("012", "李 四")]),
        ("Name,ID number,Quiz 1\n张三,,85.00\n李四,,92.50", NAMES),
        ("张三\n李四\n共2人", NAMES),
        (
            "张三，李四，王五\n赵六，钱七，孙八",
            [(name, "") for name in ["张三", "李四", "王五", "赵六", "钱七", "孙八"]],
        ),
        ("张三,计科\n李四,计科", NAMES),
    ],
)
def test_rosters_as_people_keep_them(text, students):
    assert read_roster(text.encode()).students() == students


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("01,A\n02,B\n01,C", "lines 1, 3"),
        ("学号,姓名\n007,张三\n——,李四", "Line 3 of the roster has no student number"),
        ("——,张三\n008,李四\n009,王五", "Line 1 of the roster has no student number"),
        ("学号,姓名", "from 1 to 1000"),
        ("——", "from 1 to 1000"),
        ("\n".join(map(str, range(1001))), "from 1 to 1000"),
    ],
    ids=lambda text: text[:12],
)
def test_a_roster_that_cannot_serve_is_refused_with_its_line(text, cause):
    with pytest.raises(id3.InputError, match=cause):
        read_roster(text.encode()).students()


def test_a_skipped_title_is_reported_and_each_guess_can_be_changed():
    assert "学生名单" in read_roster("学生名单\n张三\n李四".encode()).notes[0].text("zh")
    roster = read_roster("学号,考号,姓名,昵称\n007,A1,张三,三三\n012,A2,李四,四四".encode())
    assert replace(roster, number=1, names=(3,)).students() == [("A1", "三三"), ("A2", "四四")]
