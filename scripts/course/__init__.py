# SPDX-License-Identifier: GPL-2.0
"""The course: see course/README.md and course/teaching.md.

student    make course and make hint; progress is what they remember
grade      make grade
handout    make handout
steps      the steps, from their folders; answers makes their model answers
checking   judges a driver: kbuild compiles it, a VM runs the checks, events reads what they
           said, and review looks at what running cannot show
"""
