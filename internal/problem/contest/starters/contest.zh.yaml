#   setter handout .              生成下发文件：题面 PDF 和样例
#   setter pack . --judge lemon   把整场比赛打成一个包
#   setter rank . 选手目录        评测所有选手并排名
title: 模拟赛
problems: [%s]
# date: 2027-03-14 08:30
duration: 4h
language: zh

# 选手只能用 C++。要允许别的语言，写成 flags: {cpp: -O2, c: -O2}
flags: -O2 -std=c++14

# folders 是 选手/题目/题目.cpp，flat 是 选手/题目.cpp。不写则两种都行。
layout: folders

# 印在封面上。
notes:
  - 每道题建一个子目录。目录名、源程序名和输入输出文件名都用小写字母，与上表一致。
  - 程序须从输入文件读入、向输出文件写出，否则不得分。
  - "`main` 函数须返回 `int`，正常结束时返回 0。"
  - 栈空间的上限就是该题的内存限制。
