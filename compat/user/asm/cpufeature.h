/* SPDX-License-Identifier: GPL-2.0 */
#ifndef COMPAT_ASM_CPUFEATURE_H
#define COMPAT_ASM_CPUFEATURE_H

#define boot_cpu_has(feature)	__builtin_cpu_supports(feature)

#define X86_FEATURE_AVX		"avx"
#define X86_FEATURE_AVX2	"avx2"
#define X86_FEATURE_AVX512BW	"avx512bw"
#define X86_FEATURE_AVX512F	"avx512f"
#define X86_FEATURE_AVX512VL	"avx512vl"
#define X86_FEATURE_BMI1	"bmi"
#define X86_FEATURE_BMI2	"bmi2"
#define X86_FEATURE_POPCNT	"popcnt"

/* Programs on arm64 can count on NEON. */
#define cpu_have_named_feature(name)	true

#endif
