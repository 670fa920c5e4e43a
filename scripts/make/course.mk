# SPDX-License-Identifier: GPL-2.0
# The course; see course/README.md and course/teaching.md.

export STEP WATCH FROM DIR OUT GRADESCOPE SEED

.PHONY: course hint submit answer handout site grade test-course

course: ## Write the driver yourself: check your step (STEP=n, WATCH=1, FROM=n, SEED=n)
	@$(PYTHON) -m marking.student

hint: ## Show the next hint for your step (STEP=n)
	@$(PYTHON) -m marking.student hint

submit: ## Pack your work to hand in, and mark it as your teacher will (STEP=n)
	@$(PYTHON) -m marking.submit

answer: ## Write the model answer of STEP=n to build/, or store the one in FROM=
	@$(PYTHON) -m marking.answers

handout: ## Pack the course for students, without its model answers
	@$(PYTHON) -m marking.handout

site: ## Build the course, the labs and the manual as a web site, in build/site
	@$(PYTHON) -m marking.website

grade: ## Mark each folder or archive in DIR= (OUT=folder, STEP=n, GRADESCOPE=1)
	@$(PYTHON) -m marking.grade

test-course: ## Play a student and a teacher through the course (STEP=n, ONLY=stock)
	@$(PYTEST) tests/course
