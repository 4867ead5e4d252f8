# Checks that a project's image can serve as a box, and gives it the agent's user.
/opt/armature/bin/node --version || { echo "Node does not run here: the image needs glibc and libstdc++."; exit 1; }
git --version || { echo "The image has no git."; exit 1; }

echo 'agent:x:10001:10001::/home/agent:/bin/sh' >>/etc/passwd
echo 'agent:x:10001:' >>/etc/group
rm -rf /workspace
mkdir -p /home/agent /workspace
chown 10001:10001 /home/agent /workspace
