/** Random walks and skip-gram training, and the community embedders that are made of them. */
@NullMarked
package dev.kith.embed.walk;

import org.jspecify.annotations.NullMarked;
