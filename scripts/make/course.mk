# SPDX-License-Identifier: GPL-2.0
# The course; see course/README.md and course/teaching.md.

export STEP WATCH FROM DIR OUT

.PHONY: course hint answer handout grade test-course

course: ## Write the driver yourself: check your step (STEP=n, WATCH=1, FROM=n)
	@$(PYTHON) -m marking.student

hint: ## Show the next hint for your step (STEP=n)
	@$(PYTHON) -m marking.student hint

answer: ## Write the model answer of STEP=n to build/
	@$(PYTHON) -m marking.answers

handout: ## Pack the course for students, without its model answers
	@$(PYTHON) -m marking.handout

grade: ## Mark each student's folder in DIR= (OUT=folder)
	@$(PYTHON) -m marking.grade

test-course: ## Play a student and a teacher through the course (STEP=n, ONLY=stock)
	@$(PYTEST) tests/course
