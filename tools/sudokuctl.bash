# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash
# Bash completion for sudokuctl(1).

_sudokuctl()
{
	# shellcheck disable=SC2034 # _init_completion sets them all
	local cur prev words cword split
	local commands='solve count check generate rate hint explain why print verify'
	local word command='' choices
	local -A own=(
		[count]='--limit'
		[generate]='--number --seed --symmetry --difficulty --minimal'
		[hint]='--level'
		[why]='--puzzle'
		[print]='--text --title --per-page'
		[verify]='--solution-field'
	)

	_init_completion -s || return

	for word in "${words[@]:1:cword-1}"; do
		if [[ " $commands " == *" $word "* ]]; then
			command=$word
			break
		fi
	done

	case $prev,$command,$cur in
	-j,* | --jobs,* | -n,* | --number,* | --limit,* | --seed,* | --*field,* | --title,*)
		return
		;;
	--symmetry,*)
		choices='none rotate180 rotate90 mirror flip diagonal'
		;;
	--difficulty,*)
		choices='easy medium hard diabolical'
		;;
	--minimal,*)
		choices='cells groups'
		;;
	--level,*)
		choices='1 2 3'
		;;
	--per-page,*)
		choices='1 2 3 4 5 6'
		;;
	*,,*)
		choices="$commands --help --version"
		;;
	*,generate,* | *,*,-*)
		choices="--jobs --local --quiet --help ${own[$command]-}"
		[[ $command == print ]] || choices+=' --json'
		[[ $command == generate ]] || choices+=' --field'
		;;
	*)
		_filedir
		return
		;;
	esac
	mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$cur")
}

complete -F _sudokuctl sudokuctl
