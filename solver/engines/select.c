// SPDX-License-Identifier: GPL-2.0
/* Which engines this CPU can run. Built without vector flags, so any CPU can ask. */

#include <linux/kernel.h>
#include <linux/string.h>

#include "engine.h"
#include "simd.h"

#if defined(CONFIG_X86_64)
#include <asm/cpufeature.h>

/* A CPU can have registers that the kernel does not save: see "noxsave". */
#ifdef CONFIG_UML
#define kernel_saves(...)	boot_cpu_has(X86_FEATURE_XSAVE)
#else
#define kernel_saves(registers)	cpu_has_xfeatures(registers, NULL)
#endif

/* These test every feature that Kbuild lets the compiler use. */
static bool avx2_usable(void)
{
	return boot_cpu_has(X86_FEATURE_AVX) && boot_cpu_has(X86_FEATURE_AVX2) &&
	       boot_cpu_has(X86_FEATURE_BMI1) && boot_cpu_has(X86_FEATURE_BMI2) &&
	       boot_cpu_has(X86_FEATURE_POPCNT) &&
	       kernel_saves(XFEATURE_MASK_SSE | XFEATURE_MASK_YMM);
}

static bool avx512_usable(void)
{
	return avx2_usable() && boot_cpu_has(X86_FEATURE_AVX512F) &&
	       boot_cpu_has(X86_FEATURE_AVX512BW) &&
	       boot_cpu_has(X86_FEATURE_AVX512VL) &&
	       kernel_saves(XFEATURE_MASK_AVX512);
}

#elif defined(SUDOKU_NEON)
#include <asm/cpufeature.h>

static bool neon_usable(void)
{
	return cpu_have_named_feature(ASIMD);
}
#endif

static bool always_usable(void)
{
	return true;
}

/* The widest comes first. */
static const struct {
	const struct sudoku_engine *engine;
	bool (*usable)(void);
} engines[] = {
#if defined(CONFIG_X86_64)
	{ &sudoku_engine_avx512, avx512_usable },
	{ &sudoku_engine_avx2, avx2_usable },
#elif defined(SUDOKU_NEON)
	{ &sudoku_engine_neon, neon_usable },
#endif
	{ &sudoku_engine_scalar, always_usable },
};

/**
 * sudoku_engine_get() - list the engines that this CPU can run
 * @index: from 0, which is the widest
 *
 * Return: the engine, or NULL after the last.
 */
const struct sudoku_engine *sudoku_engine_get(unsigned int index)
{
	for (unsigned int i = 0; i < ARRAY_SIZE(engines); i++)
		if (engines[i].usable() && index-- == 0)
			return engines[i].engine;
	return NULL;
}
EXPORT_SYMBOL_IF_KUNIT(sudoku_engine_get);

/**
 * sudoku_engine_find() - look up an engine that this CPU can run
 * @name: its name
 *
 * Return: the engine, or NULL.
 */
const struct sudoku_engine *sudoku_engine_find(const char *name)
{
	const struct sudoku_engine *engine;

	for (unsigned int i = 0; (engine = sudoku_engine_get(i)); i++)
		if (!strcmp(name, engine->name))
			break;
	return engine;
}
EXPORT_SYMBOL_IF_KUNIT(sudoku_engine_find);
