/** The steps of {@code act}: how each is written, and how it is carried out. */
@NullMarked
package dev.devicedrive.session.execute;

import org.jspecify.annotations.NullMarked;
