#!/bin/sh
# Gradescope runs this once, when it builds the autograder. A zip may not keep the binary's permissions.
chmod +x /autograder/source/lanestep
