"""A live class: phones follow the lecturer's step, and answer its question.

The lecturer's tab holds the lasting state and repeats it to the server, so a restart loses nothing.

tab --Lead--> routes -> Room --news--> phones      `lead.py` has the messages,
tab <-console--          |   <-answers--           and `room.py` is the place to start reading.
                  Lecture, Poll, Tally
"""
