// SPDX-License-Identifier: GPL-2.0
#define pr_fmt(fmt) KBUILD_MODNAME ": " fmt

#include <linux/ctype.h>
#include <linux/module.h>
#include <linux/string.h>

static char *word = "kernel";
module_param(word, charp, 0444);
MODULE_PARM_DESC(word, "The word to look at");

static int __init vowels_init(void)
{
	unsigned int vowels = 0;

	for (size_t i = 0; i < strlen(word); i++) {
		if (!isalpha(word[i])) {
			pr_err("word must have only letters\n");
			return -EINVAL;
		}
		if (strchr("aeiou", word[i]))
			vowels++;
	}
	pr_info("%s has %u vowels\n", word, vowels);
	return 0;
}
module_init(vowels_init);

static void __exit vowels_exit(void)
{
	pr_info("goodbye\n");
}
module_exit(vowels_exit);

MODULE_DESCRIPTION("Counts the vowels of a word");
MODULE_LICENSE("GPL");
