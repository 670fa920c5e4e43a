// SPDX-License-Identifier: GPL-2.0
/* A job, from the moment at which the card has its grid to the interrupt that ends it. */

#include "sudoku_solver.h"
#include "model.h"

#define USUAL_US	200
#define MOST_GUESSES	100000
#define MISHAP_US	20000

struct card card;

static const char *const status_names[] = {
	[CARD_SOLVED] = "SOLVED",
	[CARD_UNSOLVABLE] = "UNSOLVABLE",
	[CARD_FAILED] = "FAILED",
	[CARD_BAD_GRID] = "BAD_GRID",
	[CARD_BAD_DESCRIPTOR] = "BAD_DESCRIPTOR",
};

unsigned int jobs_in(bool window)
{
	unsigned int count = 0;

	for (unsigned int i = 0; i < card.nr_jobs; i++)
		count += card.jobs[i].in_window == window;
	return count;
}

/* Uses up one of a fault that counts down. */
static bool strikes(u32 *left)
{
	return *left && (*left)--;
}

static void plan_mishap(struct job *job)
{
	struct faults *faults = &card.faults;
	u32 *mishaps[] = { &faults->fail, &faults->lose, &faults->spurious, &faults->hang };
	unsigned int which = random() % (ARRAY_SIZE(mishaps) + 1);

	if (which < ARRAY_SIZE(mishaps))
		*mishaps[which] = 1;
	else
		job->due += MISHAP_US;
}

/* The caller has made sure that there is room. */
void start_job(struct job job)
{
	u64 takes = max_t(u64, card.faults.slow * 1000ULL, USUAL_US);

	for (int i = 0; i < CARD_CELLS && !job.refusal; i++) {
		if (job.grid.cell[i] > SUDOKU_DIGITS) {
			complain("%s: cell %d is the byte %#x, and a cell must be 0 to 9", job.name,
				 i, job.grid.cell[i]);
			job.refusal = CARD_BAD_GRID;
		}
	}
	if (!job.refusal)
		note("%s: a grid with %u givens", job.name, sudoku_grid_givens(&job.grid));

	job.due = now() + (card.faults.shuffle ? takes * (random() % 100) / 100 : takes);
	if (random() % 100 < card.faults.flaky)
		plan_mishap(&job);
	card.jobs[card.nr_jobs++] = job;
}

static enum card_status solve(struct sudoku_grid *grid)
{
	static struct sudoku_search search;
	const struct sudoku_grid *preferred = &card.faults.preferred;
	struct sudoku_query query = { .puzzle = *grid, .mode = SUDOKU_MODE_SMALLEST };

	if (strikes(&card.faults.fail))
		return CARD_FAILED;
	if (sudoku_grid_is_full(preferred) && sudoku_grid_solves(preferred, grid)) {
		*grid = *preferred;
		return CARD_SOLVED;
	}

	sudoku_search_start(&search, &query, &sudoku_engine_scalar, MOST_GUESSES);
	while (sudoku_search_slice(&search) != SUDOKU_FINISHED)
		;
	if (search.result.status != SUDOKU_SOLVED)
		return search.result.status == SUDOKU_GAVE_UP ? CARD_FAILED : CARD_UNSOLVABLE;
	*grid = search.result.solution;
	return CARD_SOLVED;
}

static void answer_in_window(const struct job *job, const struct sudoku_grid *grid, u32 status)
{
	struct sudoku_grid there;

	get_window(&there);
	if (memcmp(&there, &job->grid, sizeof(there)))
		complain("window: the driver wrote to it during a job");
	set_window(grid);
	set_register(CARD_STATUS, status);
}

static void answer_in_ring(const struct job *job, const struct sudoku_grid *grid, u32 status)
{
	unsigned int index = card.completed++ % CARD_RING_SIZE;
	struct card_completion entry;
	u64 address = card.cq + index * sizeof(entry);

	dma_read(address, &entry, sizeof(entry));
	if (entry.status != CARD_PENDING)
		complain("completion %u: its status is still %u, and the driver must set it to 0",
			 index, entry.status);
	if (status == CARD_SOLVED)
		dma_write(job->address, grid, sizeof(*grid));
	dma_write(address + offsetof(struct card_completion, tag), &job->tag, sizeof(job->tag));
	dma_write(address + offsetof(struct card_completion, status), &status, sizeof(status));
	note("completion %u: tag %u", index, job->tag);
}

void end_job(unsigned int index)
{
	struct job job = card.jobs[index];
	struct sudoku_grid grid = job.grid;
	enum card_status status = job.refusal ?: solve(&grid);

	card.nr_jobs--;
	memmove(&card.jobs[index], &card.jobs[index + 1], (card.nr_jobs - index) * sizeof(job));
	note("%s: %s", job.name, status_names[status]);
	if (job.in_window)
		answer_in_window(&job, &grid, status);
	else
		answer_in_ring(&job, &grid, status);

	if (!get_register(CARD_IRQ_ENABLE))
		return;
	if (strikes(&card.faults.lose)) {
		note("interrupt: lost on purpose");
	} else {
		note("interrupt");
		raise_interrupt();
	}
}
