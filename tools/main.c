// SPDX-License-Identifier: GPL-2.0
#include <fcntl.h>
#include <locale.h>
#include <unistd.h>

#include "commands/commands.h"

/* A channel must not get the number of a closed stream. Using one still fails. */
static void hold_closed_streams(void)
{
	for (int fd = STDIN_FILENO; fd <= STDERR_FILENO; fd++)
		if (fcntl(fd, F_GETFD) < 0)
			open("/dev/null", fd == STDIN_FILENO ? O_WRONLY : O_RDONLY);
}

int main(int argc, char **argv)
{
	static void (* const commands[])(void) = {
		[COMMAND_SOLVE ... COMMAND_CHECK]	= solve,
		[COMMAND_GENERATE]			= generate,
		[COMMAND_RATE]				= rate,
		[COMMAND_HINT ... COMMAND_EXPLAIN]	= explain,
		[COMMAND_WHY]				= why,
		[COMMAND_PRINT]				= print,
		[COMMAND_VERIFY]			= verify,
	};

	hold_closed_streams();
	buffer_output();
	setlocale(LC_CTYPE, "");
	options_parse(argc, argv);
	local_init();
	commands[options.command]();
	finish();
}
