# SPDX-License-Identifier: GPL-2.0
# The tools for make run, make test, the course and the labs; see docs/classroom.md.
# The checkout is not in the image: mount it at /sudoku, and a volume at /cache.
ARG BASE=debian:12-slim
FROM $BASE

# The package lists stay, because the harness finds Debian's mirror in them.
RUN case $(dpkg --print-architecture) in \
        arm64) own="qemu-system-arm" ;; \
        *) own="qemu-system-x86 gcc-i686-linux-gnu libc6-dev-i386-cross" ;; \
    esac && \
    apt-get update && \
    DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends \
        bc bison bubblewrap ca-certificates flex gcc gdb git gpg gpg-agent less libc6-dev \
        libcsv-dev libelf-dev libyajl-dev make perl python3 python3-pexpect python3-pytest \
        python3-pytest-xdist xz-utils $own && \
    apt-get clean

# Any user may write in the cache, so that --user can match the owner of the checkout.
RUN useradd --create-home --uid 1000 --shell /bin/bash student && \
    install -d -m 1777 /cache

USER student
ENV XDG_CACHE_HOME=/cache LANG=C.UTF-8
VOLUME /cache
WORKDIR /sudoku
CMD ["bash"]
