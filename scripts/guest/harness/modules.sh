# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash
# For init, reload and modprobe. The lists of modules are from scripts/machine/loading.py.

lists=/harness/modules
read -r installed </proc/sys/kernel/osrelease
installed=/lib/modules/$installed

# ask REQUEST: print the reply of scripts/workbench/attendant.py.
ask() (
	# Stopping halfway would leave the rest of the reply for the next who asks.
	trap '' INT QUIT HUP
	((EUID == 0)) || exit
	until { exec 3<>/run/host/attendant; } 2>/dev/null; do
		sleep 0.1 # only one can have it open
	done
	echo "$1" >&3
	read -r size <&3 && head -c "$size" <&3
)

is_loaded() {
	local name=${1%.ko}

	[ -e "/sys/module/${name//-/_}/initstate" ]
}

is_ours() {
	local built

	built=$(<$lists/built)
	[[ $'\n'${built//-/_} == *$'\n'"${1//-/_}.ko"* ]]
}

# load_drivers FOLDER [PARAMETER]...: its files are NUMBER.NAME.ko. The last gets the parameters.
load_drivers() {
	local file files=("$1"/*.ko)

	for file in "${files[@]}"; do
		if [ ! -e "$file" ] || is_loaded "${file#"$1"/*.}"; then
			continue
		elif [ "$file" = "${files[-1]}" ]; then
			insmod "$file" "${@:2}"
		else
			insmod "$file"
		fi || return
	done
}

# Load those of the kernel's own modules that we need, and show ours to modprobe.
install_modules() {
	local files

	load_drivers $lists || return
	mapfile -t files <$lists/built
	busybox ln -f "${files[@]/#//work/}" $lists/modules.dep "$installed"
}

# One that fails does not keep the others from loading.
load_modules() {
	local file parameters failed=()

	parameters=$(</harness/parameters)
	while read -r file; do
		eval "insmod \"/work/\$file\" $parameters" || failed+=("${file%.ko}")
	done <$lists/wanted
	((${#failed[@]})) || return 0
	echo "Did not load: ${failed[*]}. LOAD='NAME...' chooses the modules, and LOAD=none loads none." >&2
	return 1
}

unload_modules() {
	local file

	for file in $(tac $lists/built); do
		! is_loaded "$file" || rmmod "${file%.ko}" || return
	done
}

uninstall_modules() {
	local files

	mapfile -t files <$lists/built
	busybox rm -f "${files[@]/#//work/}" "${files[@]/#/$installed/}" $lists/*.ko
}

mark_log() {
	echo "harness: modules" >/dev/kmsg
}

# What the kernel has said since mark_log, less any report: the host shows those better.
show_log() {
	dmesg | busybox awk '
		/harness: modules$/ { text = ""; report = 0; next }
		/cut here|====|BUG:|WARNING:|Oops|Unable to handle/ { report = 1 }
		!report && !/taint/ { text = text $0 "\n" }
		/---\[ end/ { report = 0 }
		END { printf "%s", text }'
}
