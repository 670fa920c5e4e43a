#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# Directives choose what is asked, and how the answer is laid out.
. lib/sudoku.sh

is "the default is the smallest solution" "$(ask "$many" "$empty")" \
	"$many_smallest$nl$empty_smallest"
is "@smallest goes back to it" "$(ask @count @smallest "$many")" "$many_smallest"

any=$(ask "@any $many")
like "@any keeps the givens" "$any" "$many"
is "and breaks no rule" "$(ask "$any")" "$any"

is "@unique" "$(ask @unique "$p1" "$many" "$unsolvable")" \
	"$(lines "$s1" 'multiple: line 3' 'unsolvable: line 4')"
is "@count" "$(ask @count "$p1" "$many" "$unsolvable")" "$(lines 1 "$many_count" 0)"
is "@count=N stops at N" "$(ask "@count=100 $empty")" 100+
is "also with exactly N solutions" "$(ask "@count=$many_count $many")" "$many_count+"
is "and is exact below N" "$(ask "@count=$((many_count + 1)) $many")" "$many_count"

ask "@all $many" >"$TMPDIR/all"
is "@all ends with the total" "$(tail -n 1 "$TMPDIR/all")" "total: $many_count"
is "and lists each solution once" "$(grep -x "$many" "$TMPDIR/all" | sort -u | wc -l)" "$many_count"
like "@all=N" "$(ask "@all=2 $empty")" "([1-9]{81}$nl){2}total: 2\+"

is "@format=line" "$(ask @format=line "$(rows "$p1")")" "$s1"
is "@format=rows" "$(ask "@format=rows $p1")" "$(rows "$s1")"
is "@format=spaced" "$(ask "@format=spaced $p1")" "$(rows "$s1" ' ')"
is "@format=auto" "$(ask @format=rows @format=auto "$p1")" "$s1"
rule=+-------+-------+-------+
is "@format=boxed" "$(ask "@format=boxed $p1")" "$(rows "$s1" ' ' |
	sed -E "s/(.{5}) (.{5}) (.{5})/| \1 | \2 | \3 |/; 1i$rule" | sed "4~3a$rule")"
is "two directives on a line" "$(ask "@unique @format=rows $p1")" "$(rows "$s1")"

put @count "$p1"
add "$p1"
is "a directive ends with its open" "$(cat $dev)" "1$nl$s1"

for bad in @nothing @count=0 @count=ten @count=99999999999999999999999 @format @format=round @any=1; do
	fails "$bad fails a strict write" "$EINVAL" put @errors=fail "$bad"
	like "and changes nothing" "$(ask "$bad" "$many")" "invalid: line 1: [ -~]+$nl$many_smallest"
done

done_testing
