# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash
PS1='vm\$ '
