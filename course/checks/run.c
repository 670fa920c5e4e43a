// SPDX-License-Identifier: GPL-2.0
/*
 * SEED=N course-check NAME.INDEX...: run these checks. With no arguments, list them all.
 *
 * Results go to the kernel's log. There they stay in order with its own reports, and
 * reach the host even if the next thing that happens is a crash.
 */

#include "card.h"

/* The linker gathers these from each file's CHECKS(). */
extern const struct exercise *const __start_exercises[], *const __stop_exercises[];

static void load_afresh(void)
{
	if (has_card())
		prepare_card();
	else if (!is_loaded())
		load("");
}

static void clear_up(void)
{
	write_file(PARAMETERS "probe_stall", "0");
	write_file(PARAMETERS "probe_jitter", "0");
	write_file(PARAMETERS "probe_dawdle", "0");
	if (has_card())
		card("calm");
	allow_seconds(2);
	if (is_loaded())
		unload();
}

/* It does not depend on which other checks have run, so that SEED= repeats a failure. */
static unsigned int seed_for(const char *name)
{
	unsigned int seed = atol(getenv("SEED"));

	while (*name)
		seed = 31 * seed + *name++;
	return seed;
}

static enum outcome run(const char *name, const struct check *check)
{
	enum outcome outcome;
	const char *complaint;

	tell("check", name);
	srandom(seed_for(name));
	outcome = run_alone(load_afresh) ?: run_alone(check->run);
	if (outcome != PASSED)
		tell("detail", explanation());
	complaint = has_card() ? card("complaint") : "";
	if (*complaint) {
		tell("detail", text("The card complains: %s", complaint));
		outcome = FAILED;
	}
	tell(outcome == FAILED ? "failed" : outcome == SKIPPED ? "skipped" : "passed", name);

	/* If the module is stuck, the host starts another VM for the other checks. */
	if (outcome == FAILED && run_alone(clear_up) != PASSED)
		exit(1);
	return outcome;
}

/* Returns NULL after the last. */
static const struct check *nth_check(int nth, const char **name)
{
	const struct exercise *const *each;

	for (each = __start_exercises; each < __stop_exercises; each++) {
		for (int index = 0; (*each)->checks[index].run; index++) {
			if (nth--)
				continue;
			*name = text("%s.%d", (*each)->name, index);
			return &(*each)->checks[index];
		}
	}
	return NULL;
}

static const struct check *find(const char *wanted)
{
	const struct check *check;
	const char *name;

	for (int nth = 0; (check = nth_check(nth, &name)); nth++)
		if (!strcmp(name, wanted))
			return check;
	exit(2);
}

int main(int argc, char **argv)
{
	const struct check *check;
	const char *name, *lost = "none.";

	for (int nth = 0; argc == 1 && (check = nth_check(nth, &name)); nth++)
		printf("%s %d %s\n", name, check->essential, check->title);

	if (has_card())
		open_test_port();
	for (int i = 1; i < argc; i++) {
		/* After an essential check has failed, the rest of its exercise cannot count. */
		if (!strncmp(argv[i], lost, strcspn(lost, ".") + 1))
			continue;
		check = find(argv[i]);
		if (run(argv[i], check) == FAILED && check->essential)
			lost = argv[i];
	}
	if (argc > 1)
		tell("done", "");
	return 0;
}
