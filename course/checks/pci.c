// SPDX-License-Identifier: GPL-2.0
/* Ask the kernel what the driver has taken of the card, and what it has mapped for it. */

#include "card.h"

#include <glob.h>
#include <libgen.h>
#include <linux/pci_regs.h>

#define DMA_MAPPINGS	"/sys/kernel/debug/dma-api/dump"

struct range {
	unsigned long long first, last;
};

static bool lies_in(struct range inner, struct range outer)
{
	return inner.first >= outer.first && inner.last <= outer.last;
}

static char *find_card(void)
{
	glob_t found = {};

	glob("/sys/bus/pci/devices/*/device", 0, NULL, &found);
	for (size_t i = 0; i < found.gl_pathc; i++)
		if (strtol(read_file(found.gl_pathv[i]), NULL, 16) == CARD_PCI_DEVICE)
			return basename(dirname(found.gl_pathv[i]));
	fail("the card is not on the PCI bus");
}

char *pci_name(void)
{
	static char *name;

	name = name ?: find_card();
	return name;
}

char *pci_file(const char *name)
{
	return text("/sys/bus/pci/devices/%s/%s", pci_name(), name);
}

bool is_bound(void)
{
	return !access(pci_file("driver"), F_OK);
}

static char *first_match(const char *pattern)
{
	glob_t found;

	return glob(pattern, 0, NULL, &found) ? NULL : found.gl_pathv[0];
}

int open_driver_file(const char *name)
{
	char *path = first_match(text("/sys/module/sudoku/drivers/pci:*/%s", name));

	if (!path)
		fail("the driver has no file `%s` in sysfs: leave suppress_bind_attrs off", name);
	return open_path(path, O_WRONLY);
}

void tell_driver(const char *what)
{
	int fd = open_driver_file(what);

	waiting_for("the driver's %s function to return", *what == 'b' ? "probe" : "remove");
	expect_failure(what, write(fd, pci_name(), strlen(pci_name())), 0);
	close(fd);
}

int card_irq(void)
{
	char *vector = first_match(pci_file("msi_irqs/*"));

	return vector ? atoi(basename(vector)) : -1;
}

static struct range registers(void)
{
	char *line = read_file(pci_file("resource"));
	struct range range;

	for (int bar = 0; bar < CARD_REGISTER_BAR; bar++)
		line = strchr(line, '\n') + 1;
	range.first = strtoull(line, &line, 16);
	range.last = strtoull(line, NULL, 16);
	return range;
}

/* The lines of a file that have, after @marker, the start of a range that lies in the registers. */
static int mentions_of_registers(const char *path, const char *marker)
{
	struct range bar = registers();
	FILE *file = fopen(path, "r");
	char line[256], *at;
	int count = 0;

	while (fgets(line, sizeof(line), file)) {
		struct range range = {};

		at = strstr(line, marker);
		if (at && sscanf(at + strlen(marker), "%llx-%llx", &range.first, &range.last) > 0)
			count += range.first <= bar.last && lies_in(range, bar);
	}
	fclose(file);
	return count;
}

/* /proc/iomem has one line for the BAR itself. */
static bool is_requested(void)
{
	return mentions_of_registers("/proc/iomem", "") > 1;
}

static bool is_enabled(void)
{
	return atoi(read_file(pci_file("enable")));
}

void expect_card_claimed(void)
{
	if (!is_enabled())
		fail("the card is not enabled: call pcim_enable_device() first");
	if (!is_requested())
		fail("BAR %d is not requested, so another driver could use it too",
		     CARD_REGISTER_BAR);
}

void expect_card_given_back(void)
{
	if (!access(DEVICE, F_OK))
		fail(DEVICE " is there, though the driver has no card");
	if (*card("memory"))
		fail("the card was not reset, so it may still write to: %s", card("memory"));
	if (card_irq() >= 0)
		fail("the card's interrupt vectors were not freed");
	if (mentions_of_registers("/proc/vmallocinfo", "phys="))
		fail("BAR %d is still mapped", CARD_REGISTER_BAR);
	if (is_requested())
		fail("BAR %d is still requested", CARD_REGISTER_BAR);
	if (is_enabled())
		fail("the card is still enabled");
}

static bool may_reach_memory(void)
{
	int config = open(pci_file("config"), O_RDONLY);
	uint8_t command = 0;

	if (pread(config, &command, 1, PCI_COMMAND) != 1)
		fail("the card's configuration cannot be read");
	close(config);
	return command & PCI_COMMAND_MASTER;
}

/* Returns the line of CONFIG_DMA_API_DEBUG's list that covers @wanted, or NULL. */
static char *mapping_of(struct range wanted, const char *mappings)
{
	for (const char *line = mappings; *line; line = strchr(line, '\n') + 1) {
		unsigned long long start, len;

		if (sscanf(strstr(line, " D="), " D=%llx L=%llx", &start, &len) == 2 &&
		    lies_in(wanted, (struct range){ start, start + len - 1 }))
			return strndup(line, strcspn(line, "\n"));
	}
	return NULL;
}

static void expect_mapped(const char *item, const char *mappings)
{
	unsigned long long address, len;
	char name[32], *mapping;

	if (sscanf(item, " %31[^:]: %llx+%llu", name, &address, &len) != 3)
		fail("the card's test port said \"%s\"", item);
	mapping = mapping_of((struct range){ address, address + len - 1 }, mappings);
	if (!mapping)
		fail("%s: address %#llx is not mapped, and the card may still use %llu bytes there",
		     name, address, len);
	if (strstr(name, "ring") && !strstr(mapping, " coherent "))
		fail("%s: it must be coherent memory, since both sides use it at once", name);
	if (!strstr(name, "ring") && strstr(mapping, " coherent "))
		fail("%s: its grid is coherent memory, and must have a streaming mapping", name);
	if (!strstr(mapping, "DMA_BIDIRECTIONAL"))
		fail("%s: the card both reads and writes it, so it needs DMA_BIDIRECTIONAL", name);
}

void expect_memory_mapped(void)
{
	char *items = card("memory"), *mappings = NULL;
	FILE *file = fopen(DMA_MAPPINGS, "r");

	if (!file)
		fail("this kernel has no CONFIG_DMA_API_DEBUG");
	if (getdelim(&mappings, &(size_t){ 0 }, '\0', file) < 0)
		mappings = "";
	fclose(file);
	/* A driver may give up on a reset, and take the card's permission away instead. */
	if (!may_reach_memory())
		return;
	for (char *item = strtok(items, ";"); item; item = strtok(NULL, ";"))
		expect_mapped(item, mappings);
}
