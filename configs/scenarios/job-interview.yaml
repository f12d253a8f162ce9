# A practice job interview of five to eight minutes, after the first task of Yamamoto et al. (2023).
# It fits any job, and it never scores the visitor.
character: polite
responder: {kind: script}

script:
  timeout_s: 20
  values:
    field_question: How do you decide what to do first, when everything seems urgent?

  anytime:
    - when: [stop, can we stop, I'd like to stop, I want to stop, stop the interview, end the interview, let's stop here]
      next: stopped
    - when: [let me think, give me a moment, one moment, just a second, that's a good question, hold on]
      say: Of course. There's no hurry.
      gesture: nod
    - when: [is this a real interview, is this for a real job]
      say: No, this is only practice.

  states:
    welcome:
      say:
        short: Hello, and welcome to this practice interview. {filler} May I have your name?
        long: >-
          Hello, and thank you for coming. I'll be your interviewer for this practice job interview. {filler} Before we
          begin, may I have your name?
      again: May I have your name?
      gesture: bow
      remember_name: name
      next: ready

    ready:
      say:
        short: Thank you, {name}. {filler} I have about ten questions, and you may skip any. Are you ready?
        long: >-
          It's a pleasure to meet you, {name}. {filler} I have about ten questions for you. You may skip any of them,
          or ask to stop whenever you like. {filler} Are you ready to begin?
      gesture: smile
      branches:
        - when: [no, unsure, nervous, scared]
          say:
            short: That's quite all right. We'll start gently.
            long: That's quite all right. Nothing depends on today, so take a breath, and we'll start gently.
          next: role
        - when: yes
          say: Very good.
          next: role
      next: role

    role:
      say:
        short: "{filler} What kind of job shall we practise for?"
        long: "{filler} First, think of a job that you would like to have. {filler} What kind of job is it?"
      again: What kind of job shall we practise for?
      branches:
        - when: [unsure, anything, any job, skip]
          say: Then I'll keep my questions general.
          next: introduction
        - when: [engineer, engineering, developer, programmer, software, technician, IT support]
          say: A technical post, then.
          set: {field_question: "How do you go about finding a fault that nobody else has been able to find?"}
          next: introduction
        - when: [researcher, research, scientist, PhD, professor, data analyst]
          say: A post in research, then.
          set: {field_question: "What do you do when the results are not what you expected?"}
          next: introduction
        - when: [teacher, teaching, nurse, doctor, carer, social worker, therapist]
          say: A job that is all about people, then.
          set: {field_question: "How do you win the trust of someone who is anxious or upset?"}
          next: introduction
        - when: [sales, customer service, waiter, waitress, receptionist, shop assistant, marketing, barista]
          say: A job with customers, then.
          set: {field_question: "What would you do if a customer were angry about something that was not your fault?"}
          next: introduction
        - when: [designer, artist, writer, musician, architect, journalist, photographer]
          say: Creative work, then.
          set: {field_question: "What do you do when a client dislikes a piece of work that you are proud of?"}
          next: introduction
      next: noted

    noted:
      say: Thank you. Let's suppose that you have applied for it.
      wait: no
      next: introduction

    introduction:
      say:
        short: "{filler} Please tell me a little about yourself."
        long: >-
          {filler} I'd like to get to know you first. {filler} Please tell me a little about yourself, and about what
          you have been doing recently.
      again: Please tell me a little about yourself.
      gesture: nod
      branches:
        - {when: [skip, next question, I'd rather not say], say: Certainly., next: motivation}
      next: thanks_for_introduction

    thanks_for_introduction:
      say: {short: Thank you., long: Thank you. That gives me a good place to start.}
      wait: no
      next: motivation

    motivation:
      say:
        short: "{filler} Why do you want this job?"
        long: "{filler} There are many kinds of work that you could choose. {filler} What draws you to this one?"
      again: Why do you want this job?
      branches:
        - when: [money, salary, it pays well, I need to pay the rent]
          say:
            short: That's an honest answer.
            long: That's an honest answer. In a real interview, it helps to add something about the work itself.
          gesture: smile
          next: achievement
        - when: [help people, helping people, I want to make a difference, I want to do something useful for society]
          say: So it matters to you that the work does some good.
          next: achievement
        - when: [I want to learn new things, I want a new challenge, I want to grow and develop my skills]
          say: So you're looking for room to grow.
          next: achievement
        - when: [unsure, skip, next question]
          say: That's all right. It's a common question, so it's worth some thought later.
          next: achievement
      next: after_motivation

    after_motivation:
      say: I see.
      gesture: nod
      wait: no
      next: achievement

    achievement:
      say:
        short: "{filler} Tell me about something you've done that you're proud of."
        long: >-
          {filler} Now let's turn to your experience. {filler} Please tell me about something you've done that you're
          proud of. It could be from work, from your studies, or from any part of life.
      again: What have you done that you're proud of?
      branches:
        - when: [unsure, skip, next question, nothing really]
          say: It can be hard to think of one on the spot. Let's move on.
          next: teamwork
      on_timeout: prompt_achievement
      next: obstacle

    prompt_achievement:
      say: It needn't be anything grand. {filler} What is something that you worked hard on?
      branches:
        - {when: [unsure, skip, next question], say: Then let's move on., next: teamwork}
      next: obstacle

    obstacle:
      say:
        short: "{filler} What was the hardest part, and how did you handle it?"
        long: I'd like to hear more about that. {filler} What was the hardest part, and how did you handle it?
      gesture: nod
      branches:
        - {when: [unsure, skip, next question], say: That's all right., next: teamwork}
      next: after_obstacle

    after_obstacle:
      say: {short: Thank you., long: Thank you for taking me through it.}
      wait: no
      next: teamwork

    teamwork:
      say:
        short: "{filler} Have you ever had to work with someone you disagreed with?"
        long: >-
          {filler} Most jobs mean working with other people, and that isn't always easy. {filler} Have you ever had to
          work with someone you disagreed with?
      branches:
        - {when: [no, unsure], next: imagined_conflict}
        - {when: [skip, next question], say: Certainly., next: field}
      next: conflict

    conflict:
      say:
        short: "{filler} Looking back, what helped most?"
        long: That happens in every team. {filler} Looking back, what helped most, and what would you do differently?
      next: after_conflict

    imagined_conflict:
      say:
        short: Then imagine that a colleague rejects your plan. {filler} What would you do?
        long: >-
          Then let's imagine it. A deadline is close, and a colleague rejects a plan that you believe in.
          {filler} What would you do?
      next: after_conflict

    after_conflict:
      say: I understand.
      gesture: nod
      wait: no
      next: field

    field:
      say:
        short: "{filler} {field_question}"
        long: "{filler} My next question is about the work itself. {filler} {field_question}"
      next: strength

    strength:
      say:
        short: Thank you. {filler} What is your greatest strength?
        long: >-
          Thank you, {name}. {filler} Suppose I asked someone who knows you well. What would they say is your greatest
          strength?
      again: What is your greatest strength?
      next: weakness

    weakness:
      say:
        short: "{filler} And what would you like to get better at?"
        long: Everyone also has something to work on. {filler} What would you like to get better at?
      gesture: look_away
      branches:
        - when: [perfectionist, perfectionism, I work too hard, I care too much]
          say: Interviewers hear that one often, so a real example will help you to stand out.
          gesture: smile
          next: future
        - when: [public speaking, presentations, speaking in front of people, interviews]
          say: Then today is good practice.
          gesture: smile
          next: future
        - when: [unsure, skip, next question, I have no weaknesses]
          say: It's worth preparing one, along with what you're doing about it.
          next: future
      next: after_weakness

    after_weakness:
      say: Thank you for your answer.
      wait: no
      next: future

    future:
      say:
        short: "{filler} Where would you like to be in five years?"
        long: We're nearly finished. {filler} Looking ahead, where would you like to be in five years?
      next: questions

    questions:
      say:
        short: Thank you. {filler} What would you ask an employer at this point?
        long: >-
          Thank you. {filler} An interview usually ends with your questions. There's no real employer here to answer,
          but it's good to practise. {filler} What would you ask?
      again: What would you ask an employer at this point?
      branches:
        - when: [how did I do, did I get the job, did I pass]
          say: I don't score anyone, so that's for you to judge.
          next: reflection
        - when: [salary, how much does it pay, how much holiday would I get]
          say: That's fair to ask. Many people ask about the work first, and keep that for later.
          next: reflection
        - when: [no, unsure]
          say: Here's one that you can borrow. Ask what a good first year in the job would look like.
          next: reflection
      next: after_questions

    after_questions:
      say: Keep that ready for the real day.
      wait: no
      next: reflection

    reflection:
      say:
        short: That concludes the interview. {filler} How did it feel?
        long: That concludes the interview, so you can relax now. {filler} How did it feel?
      gesture: smile
      free_talk: 1
      on_timeout: farewell
      next: farewell

    farewell:
      say:
        short: Thank you for your time, {name}. Good luck, and goodbye.
        long: >-
          Thank you very much for your time, {name}. Saying your answers aloud is a good way to prepare, and I wish you
          every success. Goodbye.
      gesture: bow
      end: yes

    stopped:
      say: Of course, we'll stop here. Thank you for your time, {name}. Goodbye.
      gesture: bow
      end: yes
