"""The site's HTML: each sim's page, lesson and handouts, the gallery and the credits."""
