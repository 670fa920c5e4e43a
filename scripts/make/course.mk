# SPDX-License-Identifier: GPL-2.0
# The course; see course/README.md and course/teaching.md.

export STEP WATCH FROM DIR OUT

.PHONY: course hint answer handout grade test-course

course: ## Write the driver yourself: check your step (STEP=n, WATCH=1, FROM=n)
	@$(PYTHON) -m course.student

hint: ## Show the next hint for your step (STEP=n)
	@$(PYTHON) -m course.student hint

answer: ## Write the model answer of STEP=n to build/
	@$(PYTHON) -m course.answers

handout: ## Pack the course for students, without its model answers
	@$(PYTHON) -m course.handout

grade: ## Mark each student's folder in DIR= (OUT=folder)
	@$(PYTHON) -m course.grade

test-course: ## Play a student and a teacher through the course (STEP=n, ONLY=stock)
	@$(PYTHON) tests/course/run.py
