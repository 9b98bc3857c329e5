"""Day first and a 24-hour clock, where Django's English is American.

The last three formats are Pitwall's own, so every language must give them.
"""

DATE_FORMAT = SHORT_DATE_FORMAT = "j M Y"
DATETIME_FORMAT = SHORT_DATETIME_FORMAT = "j M Y, H:i"
TIME_FORMAT = "H:i"
ZONED_DATETIME_FORMAT = "j M Y H:i T"
WEEKDAY_DATETIME_FORMAT = "D j M Y, H:i"
DEADLINE_FORMAT = "D j M, H:i"
