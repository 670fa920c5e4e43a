#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
#
# Usage (as root): image.sh SUITE MIRROR DIR
#
# Makes a small Debian system for the installation tests: DIR/root.img,
# DIR/vmlinuz and DIR/initrd.img. It has a kernel, its headers and DKMS, and
# nothing of ours. DIR/keys.gpg must hold the keys that sign the mirror.
set -euo pipefail

suite=$1 mirror=$2 dir=$3
arch=$(dpkg --print-architecture)
packages=(
	"linux-image-cloud-$arch" "linux-headers-cloud-$arch" initramfs-tools
	bash-completion dkms gcc git libc6-dev libcsv-dev libyajl-dev make man-db openssl sudo udev
)

# Not under /tmp, which is often too small or mounted nodev.
root=$(mktemp -d -p /var/tmp sudoku-image.XXXXXX)
trap 'rm -rf --one-file-system "$root"' EXIT
chmod 755 "$root"

debootstrap --variant=minbase --keyring="$dir/keys.gpg" "$suite" "$root" "$mirror"

# Start no daemon from the chroot, and keep the initramfs quick to unpack.
printf '#!/bin/sh\nexit 101\n' >"$root/usr/sbin/policy-rc.d"
chmod +x "$root/usr/sbin/policy-rc.d"
mkdir -p "$root/etc/initramfs-tools/conf.d"
echo MODULES=list >"$root/etc/initramfs-tools/conf.d/small"
printf '%s\n' virtio_pci virtio_blk ext4 crc32c >"$root/etc/initramfs-tools/modules"

in_image()
{
	LC_ALL=C DEBIAN_FRONTEND=noninteractive chroot "$root" "$@"
}

in_image apt-get update
in_image apt-get install -y --no-install-recommends \
	-o Dpkg::Options::=--force-confold "${packages[@]}"
in_image apt-get clean
in_image useradd --create-home --shell /bin/bash user
echo 'user ALL=(ALL) NOPASSWD: ALL' >"$root/etc/sudoers.d/user"
echo '127.0.0.1 localhost' >"$root/etc/hosts"

# The tests come on a second disk, so a change to them needs no new image.
cat >"$root/init" <<'INIT'
#!/bin/sh
mkdir /srv/test && tar -xf /dev/vdb -C /srv/test && exec /srv/test/guest.sh
INIT
chmod +x "$root/init"

cp "$root"/boot/vmlinuz-* "$dir/vmlinuz"
cp "$root"/boot/initrd.img-* "$dir/initrd.img"
mke2fs -q -t ext4 -d "$root" "$dir/root.img" 3G
chown -R --reference="$dir" "$dir"
