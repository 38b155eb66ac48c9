#!/usr/bin/env bash
# Installs a build, moves the prefix, and uses it as an Ascend project would. Usage: check_prefix.sh BUILD
set -euo pipefail
# shellcheck source=tests/install/common.sh
source "$(dirname -- "${BASH_SOURCE[0]}")/common.sh"

cmake --install "$1" --prefix "$scratch/first" >/dev/null
prefix="$scratch/moved prefix's"
mv "$scratch/first" "$prefix"
cd "$scratch"

[[ -z $(find "$prefix" -type l -o -empty) ]] || fail "a wheel could not hold: $(find "$prefix" -type l -o -empty)"

diff <(eval "$("$prefix/bin/foothill" env)" && env | sort) <(eval 'source "$prefix/set_env.sh"' && env | sort) ||
  fail "foothill env (<) and set_env.sh (>) differ"
# shellcheck source=cmake/set_env.sh
source "$prefix/set_env.sh"
[[ $ASCEND_HOME_PATH == "$prefix" && $ASCEND_TOOLKIT_HOME == "$prefix" ]] || fail "set_env.sh gave $ASCEND_HOME_PATH"
[[ $PATH == "$prefix/bin:"* && $LD_LIBRARY_PATH == "$prefix/lib64"* ]] || fail "set_env.sh did not extend the paths"

for header in acl/{acl,acl_rt,acl_base,acl_op,acl_op_compiler}.h aclnn/{acl_meta,aclnn_base,opdev/op_errno}.h; do
  [[ -f $prefix/include/$header ]] || fail "include/$header is missing"
done

# The library exports the functions that the headers declare: all of them, and nothing else but the entries for
# the command, for Python and for the other libraries.
declared=$(cat "$prefix"/include/{acl,aclnn,aclnnop}/*.h | tr '\n' ' ' |
  grep -oP 'ACL_FUNC_VISIBILITY[\w\s*]+?\b\K[aA]cl\w+(?=\()' | sort)
exported() { (cd "$prefix/lib64" && nm --dynamic --defined-only --format=just-symbols "$@" | grep -i ^acl | sort); }
diff <(echo "$declared") <(nm --dynamic --defined-only --format=just-symbols "$prefix/lib64/libfoothill.so.1" |
  grep -vxE 'aclFoothill(Main|DirectCalls|Real_.*)' | sort) || fail "the headers (<) and the exported symbols (>) differ"
# Each function is in just one of the libraries that a chip has.
diff <(echo "$declared") <(exported lib{ascendcl,acl_op_compiler,nnopbase,opapi}.so) || fail "the four libraries (>) differ"
diff <(echo "$declared") <(exported libfoothill.so) || fail "libfoothill.so (>) differs"
for place in ascendcl:aclInit ascendcl:aclrtMalloc nnopbase:aclCreateTensor nnopbase:aclSetTensorAddr opapi:aclnnSort; do
  grep -qx "${place#*:}" <<<"$(exported "lib${place%:*}.so")" || fail "expected $place"
done

"${CXX:-c++}" "$here/../../examples/tour.cpp" -o tour -I"$ASCEND_HOME_PATH/include" -L"$ASCEND_HOME_PATH/lib64" \
  -lascendcl -lnnopbase -lopapi
"$here/check_tour.sh" ./tour
./tour >tour.txt
[[ $(needed_by tour) == "libascendcl.so libnnopbase.so libopapi.so" ]] || fail "the tour needs $(needed_by tour)"

# The layout that older projects expect.
# shellcheck disable=SC2016  # The inner shell expands them.
found=$(env -i bash -c 'source "$1/bin/setenv.bash" && echo "$ASCEND_HOME_PATH"' - "$prefix")
[[ $found == "$prefix" ]] || fail "setenv.bash gave $found"
diff <(ls "$prefix/include/aclnnop/level2") <(cd "$prefix/include/aclnnop" && ls -- *.h) || fail "level2 differs"
"${CXX:-c++}" "$here/../../examples/tour.cpp" -c -o older.o -I"$prefix/runtime/include" -include aclnnop/level2/aclnn_add.h
"${CXX:-c++}" older.o -o older -L"$prefix/runtime/lib64/stub" -Wl,--no-as-needed -lascendcl -lnnopbase -lopapi -lascend_hal
./older | diff - tour.txt || fail "a program linked through runtime/lib64/stub ran differently"
"${CXX:-c++}" older.o -o older -L"$prefix/runtime/lib64" -lascendcl -lnnopbase -lopapi
LD_LIBRARY_PATH=$prefix/runtime/lib64 ./older | diff - tour.txt || fail "runtime/lib64 does not serve as a library path"
[[ ! -e $prefix/lib64/libascend_hal.so ]] || fail "libascend_hal.so is on the library path"

# The second is the name that the first release's programs recorded.
for library in libfoothill.so libfoothill.so.1; do
  "${CXX:-c++}" older.o -o alone -L"$prefix/lib64" -l:$library
  ./alone | diff - tour.txt || fail "a program that needs only $library ran differently"
done

# The command finds the moved prefix's libraries by itself.
env -u LD_LIBRARY_PATH ./tour >/dev/null 2>&1 && fail "the tour ran without the prefix's libraries"
env -u LD_LIBRARY_PATH foothill run --trace tour.json ./tour | diff - tour.txt || fail "foothill run changed the tour"
grep -q '"name":"aclnnSvd"' tour.json || fail "the tour's timeline holds: $(cat tour.json)"
[[ $(npu-smi info | awk 'NR == 7 { print $3 }') == 910B3 ]] || fail "npu-smi printed: $(npu-smi info)"
foothill info >info.txt
grep -qF "$prefix/lib64" info.txt || fail "foothill info printed: $(cat info.txt)"

"${CC:-cc}" "$here/dlopen_all.c" -o dlopen_all -ldl
./dlopen_all lib{ascendcl,acl_op_compiler,acl_rt,nnopbase,opapi,opapi_math,opapi_nn}.so
env -u LD_LIBRARY_PATH ./dlopen_all "$prefix"/lib64/lib{opapi,foothill,graph,ascendcl}.so "$prefix/runtime/lib64/libacl_rt.so"
./dlopen_all lib{opapi_nn,opapi_math,opapi,nnopbase,acl_rt,ascendcl}.so
