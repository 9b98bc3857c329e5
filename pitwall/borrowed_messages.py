"""Messages of libraries that their own catalogues lack, or word unlike the rest of the site.

Nothing imports this. Listing them puts them in Pitwall's catalogues, which are read first.
"""

from django.utils.translation import gettext_noop

# http.HTTPStatus
gettext_noop("Bad Request")
gettext_noop("Forbidden")
gettext_noop("Not Found")
gettext_noop("Method Not Allowed")
gettext_noop("Internal Server Error")

# django-allauth
gettext_noop("Forgot your password?")
gettext_noop("Incorrect password.")
gettext_noop("Please type your current password.")
gettext_noop("The email address and/or password you specified are not correct.")
gettext_noop("The username and/or password you specified are not correct.")
gettext_noop("You must type the same password each time.")

# Django REST framework
gettext_noop("Must be a valid boolean.")
gettext_noop("Not a valid string.")
gettext_noop("Must be a valid UUID.")
gettext_noop("A valid biginteger is required.")
gettext_noop("Integer value too large to convert to float")
gettext_noop('Invalid datetime for the timezone "{timezone}".')
gettext_noop("Datetime value out of range.")
gettext_noop("Ensure this field has at least {min_length} elements.")
gettext_noop("Ensure this field has no more than {max_length} elements.")
gettext_noop("This dictionary may not be empty.")
gettext_noop("Invalid input.")
gettext_noop("Surrogate characters are not allowed: U+{code_point:X}.")
gettext_noop("Expected available in {wait} second.")
gettext_noop("Expected available in {wait} seconds.")
